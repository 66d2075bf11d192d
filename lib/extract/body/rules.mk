# The learned weights become one constant table.
$(BUILD)/compile-stems: $(wildcard lib/extract/body/compile/*) lib/extract/body/stems.h \
		$(BUILD_TOOL_SOURCES) lib/extract/model/compile/text_file.c
	$(BUILD_TOOL)

$(BUILD)/generated/body_lexicon.c: $(BUILD)/compile-stems lib/extract/body/trained/body_lexicon.txt
	@mkdir -p $(@D)
	$(SAY)$^ >$@

$(LIBRARY): $(BUILD)/generated/body_lexicon.o
