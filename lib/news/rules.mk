$(BUILD)/generated/news_words.inc: $(BUILD)/generated/lexicon lib/news/vocabulary.txt
	$(SAY)$^ >$@

$(BUILD)/obj/lib/news/vocabulary.o: $(BUILD)/generated/news_words.inc
