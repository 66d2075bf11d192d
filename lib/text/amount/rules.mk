$(BUILD)/generated/amount_words.inc: $(LEXICON) lib/text/amount/amount_words.txt
	$(SAY)$^ >$@

$(BUILD)/generated/currencies.inc: $(LEXICON) lib/text/amount/currencies.txt
	$(SAY)$^ >$@

$(BUILD)/obj/lib/text/amount/amount_words.o: $(BUILD)/generated/amount_words.inc
$(BUILD)/obj/lib/text/amount/currency.o: $(BUILD)/generated/currencies.inc
