VERSION = 0.1.0
PREFIX ?= /usr/local
CFLAGS ?= -O2
BUILD ?= build
CORPUS ?= ../shared/corpus
CONFORMANCE ?= ../shared/conformance
PYTHON ?= /usr/bin/python3

# A command keeps only the LINKED libraries that it calls. The LOADED ones are
# opened on first use (lib/base/library.h), so that other runs start sooner.
LINKED = libcurl libpcre2-8 libpsl libutf8proc uuid libdeflate libisal zlib
LOADED = libxml-2.0 icu-uc uchardet libmongoc-1.0
WARNINGS = -Wall -Wextra -Wshadow -Wformat=2 -Wvla -Wstrict-prototypes \
	-Wmissing-prototypes -Wno-missing-field-initializers
INCLUDES = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LINKED) $(LOADED)))
C_OPTIONS = -std=c11 -D_GNU_SOURCE -DWASH_VERSION='"$(VERSION)"' -pthread \
	-Ilib -I$(BUILD)/generated $(WARNINGS) $(INCLUDES) $(CPPFLAGS)
LIBS = -pthread -Wl,--as-needed $(shell pkg-config --libs $(LINKED)) -lcsv -lm
LINK = mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $(1)))
programs = $(patsubst $(1)/%.c,$(BUILD)/$(2)/%,$(wildcard $(1)/*.c))
LIBRARY = $(BUILD)/libwash.a
COMMANDS = $(call programs,cmd,bin)
TEST_PROGRAMS = $(call programs,tests/unit,unit) $(call programs,tests/tools,tools)
export BUILD CORPUS CONFORMANCE PYTHON

all: $(COMMANDS)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(C_OPTIONS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(LIBRARY): $(call objects,lib/*/*.c)
	rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/bin/%: $(BUILD)/obj/cmd/%.o $(LIBRARY)
	$(LINK)

$(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(LIBRARY)
	$(LINK) -lcmocka

$(BUILD)/tools/%: $(BUILD)/obj/tests/tools/%.o $(LIBRARY)
	$(LINK)

test-programs: all $(TEST_PROGRAMS)

check: test-programs
	tests/run

clean:
	rm -rf $(BUILD)

include $(wildcard lib/*/rules.mk)
-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)

.PHONY: all test-programs check clean
.SECONDARY:
.DELETE_ON_ERROR:
