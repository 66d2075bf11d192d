# The words of lib/text/date/words become constant tables, so nothing is built at
# start.
DATE_WORDS = $(sort $(wildcard lib/text/date/words/*.txt))

$(BUILD)/compile-date-words: lib/text/date/compile/compile_date_words.c lib/text/date/date_words.h \
		$(BUILD_TOOL_SOURCES)
	$(BUILD_TOOL) -lutf8proc

$(BUILD)/generated/date-words.inc: $(BUILD)/compile-date-words $(DATE_WORDS)
	@mkdir -p $(@D)
	$(SAY)$^ >$@

$(BUILD)/obj/lib/text/date/token.o: $(BUILD)/generated/date-words.inc
