$(BUILD)/compile-schema-types: lib/page/items/compile/compile_schema_types.c \
		lib/page/items/schema_types.h $(BUILD_TOOL_SOURCES)
	$(BUILD_TOOL)

$(BUILD)/generated/schema_types.inc: $(BUILD)/compile-schema-types lib/page/items/schema_types.txt
	@mkdir -p $(@D)
	$(SAY)$^ >$@

$(BUILD)/obj/lib/page/items/schema_types.o: $(BUILD)/generated/schema_types.inc
