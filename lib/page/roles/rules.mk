$(BUILD)/compile-roles: lib/page/roles/compile/compile_roles.c lib/page/roles/role_table.h \
		$(BUILD_TOOL_SOURCES)
	$(BUILD_TOOL)

$(BUILD)/generated/roles.inc: $(BUILD)/compile-roles lib/page/roles/roles.txt
	@mkdir -p $(@D)
	$(SAY)$^ >$@

$(BUILD)/obj/lib/page/roles/roles.o: $(BUILD)/generated/roles.inc
