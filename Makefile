VERSION = 0.1.0
PREFIX ?= /usr/local
CFLAGS ?= -O2
BUILD ?= build
PKG_CONFIG ?= pkg-config
READELF ?= readelf

# Debian's packages: for the build, then for the demo and the tests.
PACKAGES = build-essential pkg-config libcld2-dev libcsv-dev libcurl4-openssl-dev \
	libbrotli-dev libicu-dev libisal-dev libmongoc-dev libpcre2-dev libpsl-dev \
	libsqlite3-dev libuchardet-dev libutf8proc-dev libxml2-dev libxxhash-dev uuid-dev \
	libzstd-dev ca-certificates publicsuffix tzdata \
	bats bsdutils cmark-gfm curl jq libcmocka-dev libxml2-utils mandoc nginx-light \
	moreutils openssl parallel python3 python3-feedparser python3-lxml sfeed strace time zstd

# A command keeps only the LINKED libraries that it calls. The LOADED ones are
# opened on first use (lib/core/libraries/library.h), so that other runs start sooner.
LINKED = libcurl libpcre2-8 libpsl libutf8proc uuid libbrotlidec
LOADED = libxml-2.0 icu-uc uchardet sqlite3 libisal libzstd $(MONGODB)
# MongoDB's driver, in whichever version is installed. `make MONGODB=` leaves it out.
MONGODB ?= $(shell for name in mongoc2 libmongoc-1.0; do \
	$(PKG_CONFIG) --exists $$name && echo $$name && break; done)
WARNINGS = -Wall -Wextra -Wshadow -Wformat=2 -Wvla -Wstrict-prototypes \
	-Wmissing-prototypes -Wno-missing-field-initializers
# Asked of pkg-config once, and not before `make deps` has had its turn.
INCLUDES = $(eval INCLUDES := $(patsubst -I%,-isystem %, \
	$(shell $(PKG_CONFIG) --cflags $(LINKED) $(LOADED) libxxhash)))$(INCLUDES)
# Fused multiplications round differently, so scores would vary by processor.
OWN_OPTIONS = -std=c11 -D_GNU_SOURCE -DWASH_VERSION='"$(VERSION)"' -pthread \
	-ffp-contract=off -Ilib -I$(BUILD)/generated $(WARNINGS)
C_OPTIONS = $(OWN_OPTIONS) $(INCLUDES) $(CPPFLAGS)
# musl gives a thread only 128 KB of stack, unless the program asks for more.
LIBS = -pthread -Wl,--as-needed,-z,stack-size=8388608 \
	$(shell $(PKG_CONFIG) --libs $(LINKED)) -lcsv -lm
# `make V=1` shows the commands in full.
SAY = $(if $(V),,@echo '  $@' && )
LINK = $(SAY)mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $(1)))
programs = $(patsubst $(1)/%.c,$(BUILD)/$(2)/%,$(wildcard $(1)/*.c))
SOURCES = lib/*/*.c lib/*/*/*.c
LIBRARY = $(BUILD)/libwash.a
COMMANDS = $(call programs,cmd,bin)
NAMES = $(notdir $(COMMANDS))
SHARE = $(DESTDIR)$(PREFIX)/share
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)
# Word lists and models become constant tables, by programs that run on this machine.
# When cross-compiling, it needs utf8proc and xxHash of its own.
CC_FOR_BUILD ?= $(CC)
ifeq ($(CC_FOR_BUILD),$(CC))
CFLAGS_FOR_BUILD ?= $(INCLUDES) $(CPPFLAGS) $(LDFLAGS) $(shell $(PKG_CONFIG) --libs-only-L libutf8proc)
endif
BUILD_TOOL = $(SAY)mkdir -p $(@D) && \
	$(CC_FOR_BUILD) $(OWN_OPTIONS) $(CFLAGS_FOR_BUILD) -o $@ $(filter %.c,$^)
BUILD_TOOL_SOURCES = $(patsubst %,lib/core/%.c,arena buffer file hash memory report \
	span table utf8)
LEXICON = $(BUILD)/generated/lexicon

all: $(COMMANDS)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(SAY)$(CC) $(C_OPTIONS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(LIBRARY): $(call objects,$(SOURCES))
	$(SAY)rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/bin/%: $(BUILD)/obj/cmd/%.o $(LIBRARY)
	$(LINK)

deps:
	$(AS_ROOT) apt-get update -qq
	$(AS_ROOT) env DEBIAN_FRONTEND=noninteractive \
		apt-get install -qq --no-install-recommends $(PACKAGES)
	@echo 'For wash-fetch --render, also install chromium.'

install: all
	install -D -m 755 -t $(DESTDIR)$(PREFIX)/bin $(COMMANDS)
	for section in 1 5 7; do \
		install -D -m 644 -t $(SHARE)/man/man$$section man/*.$$section || exit; done
	for name in $(NAMES); do install -D -m 644 cmd/completions/wash.bash \
		$(SHARE)/bash-completion/completions/$$name || exit; done
	install -D -m 644 cmd/completions/wash.zsh $(SHARE)/zsh/site-functions/_wash

uninstall:
	rm -f $(NAMES:%=$(DESTDIR)$(PREFIX)/bin/%) $(SHARE)/zsh/site-functions/_wash \
		$(NAMES:%=$(SHARE)/bash-completion/completions/%) \
		$(foreach n,1 5 7,$(patsubst man/%,$(SHARE)/man/man$(n)/%,$(wildcard man/*.$(n))))

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/wash-$(VERSION).tar.gz --sort=name --owner=0 --group=0 \
		--exclude=__pycache__ --transform='s,^,wash-$(VERSION)/,' \
		Makefile cmd lib man stop_words tests README.md COPYING .ci .clang-* .ruff.toml

deb:
	+cmd/debian/build $(VERSION) $(BUILD) -lcld2 $(shell $(PKG_CONFIG) --libs $(LOADED))

clean:
	rm -rf $(BUILD)

include $(wildcard lib/*/rules.mk lib/*/*/rules.mk) tests/rules.mk
-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d)

# With -j, the goals after `deps` would start before it has finished.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
.PHONY: all deps install uninstall dist deb clean
.SECONDARY:
.DELETE_ON_ERROR:
