# Word lists become constant tables, by a program that runs on this machine.
CC_FOR_BUILD ?= $(CC)
LEXICON = $(BUILD)/generated/lexicon

$(LEXICON): lib/words/generate/lexicon.c lib/words/lexicon.h $(patsubst \
		%,lib/base/%.c,arena buffer file hash memory report span table utf8)
	@mkdir -p $(@D)
	$(SAY)$(CC_FOR_BUILD) $(C_OPTIONS) -o $@ $(filter %.c,$^)

$(BUILD)/generated/stop_words.inc: $(LEXICON) $(sort $(wildcard stop_words/*.txt)) \
		lib/words/clues.txt
	$(SAY)$^ >$@

$(BUILD)/obj/lib/words/stop.o: $(BUILD)/generated/stop_words.inc
