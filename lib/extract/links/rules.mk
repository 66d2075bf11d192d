$(BUILD)/generated/news_words.inc: $(BUILD)/generated/lexicon lib/extract/links/vocabulary.txt
	$(SAY)$^ >$@

$(BUILD)/obj/lib/extract/links/vocabulary.o: $(BUILD)/generated/news_words.inc
