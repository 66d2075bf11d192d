# The words of lib/date/words become constant tables, so nothing is built at
# start.
DATE_WORDS = $(sort $(wildcard lib/date/words/*.txt))

$(BUILD)/compile-date-words: lib/date/compile/words.c lib/date/words.h \
		$(call objects,lib/base/*.c)
	$(SAY)$(CC) $(C_OPTIONS) $(CFLAGS) $(LDFLAGS) -o $@ $(filter-out %.h,$^) $(LIBS)

$(BUILD)/generated/date-words.inc: $(BUILD)/compile-date-words $(DATE_WORDS)
	@mkdir -p $(@D)
	$(SAY)$^ >$@

$(BUILD)/obj/lib/date/token.o: $(BUILD)/generated/date-words.inc
