$(BUILD)/generated/shop_phrases.inc: $(LEXICON) lib/extract/products/shop_phrases.txt
	$(SAY)$^ >$@

$(BUILD)/obj/lib/extract/products/shop_phrases.o: $(BUILD)/generated/shop_phrases.inc
