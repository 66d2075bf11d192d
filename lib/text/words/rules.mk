$(LEXICON): lib/text/words/compile/compile_lexicon.c lib/text/words/lexicon.h \
		$(BUILD_TOOL_SOURCES)
	$(BUILD_TOOL)

$(BUILD)/generated/stop_words.inc: $(LEXICON) $(sort $(wildcard stop_words/*.txt)) \
		lib/text/words/clues.txt
	$(SAY)$^ >$@

$(BUILD)/obj/lib/text/words/stop.o: $(BUILD)/generated/stop_words.inc

$(BUILD)/generated/common_words.inc: $(LEXICON) lib/text/words/trained/common_words.txt \
		lib/text/words/reporting_words.txt
	$(SAY)$^ >$@

$(BUILD)/obj/lib/text/words/rarity.o: $(BUILD)/generated/common_words.inc
