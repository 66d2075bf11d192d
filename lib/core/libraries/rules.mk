# The names of the libraries' files, as the linker finds them. They are kept
# until `make clean`, like the effect of any other setting.
LIBRARY_FILES = $(BUILD)/generated/library_files.h

# $(call name_file,MACRO,LINKER_OPTIONS): defines MACRO as the soname of the
# first library that those options link.
name_file = $(CC) $(LDFLAGS) -shared -nostdlib -o $@.so -x c /dev/null -Wl,--no-as-needed $(2) && \
	LC_ALL=C $(READELF) -d $@.so | \
	sed -n '/NEEDED/ { s/.*\[\(.*\)\]/\#define $(1) "\1"/p; q; }' | grep . >>$@
name_package = $(call name_file,$(1),$(shell $(PKG_CONFIG) --libs $(2)))

$(LIBRARY_FILES): lib/core/libraries/rules.mk
	@$(PKG_CONFIG) --print-errors --exists $(LINKED) $(LOADED)
	$(SAY)mkdir -p $(@D) && rm -f $@
	@$(call name_file,CLD2_FILE,-lcld2)
	@$(call name_file,CLD2_TABLES_FILE,-lcld2_full)
	@$(call name_package,ICU_FILE,icu-uc)
	@$(call name_package,LIBISAL_FILE,libisal)
	@$(call name_package,LIBSQLITE_FILE,sqlite3)
	@$(call name_package,LIBUCHARDET_FILE,uchardet)
	@$(call name_package,LIBXML2_FILE,libxml-2.0)
	@$(call name_package,LIBZSTD_FILE,libzstd)
	@$(if $(MONGODB),$(call name_package,MONGOC_FILE,$(MONGODB)),echo 'Building without MongoDB')
	@rm $@.so

$(call objects,$(SOURCES) cmd/*.c tests/*/*.c): | $(LIBRARY_FILES)
