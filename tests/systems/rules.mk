# Builds for systems other than this one, each in a folder of its own.
DOWNLOADS ?= $(BUILD)/downloads
CONDA = $(abspath $(DOWNLOADS)/conda)
SYSROOT = $(abspath $(DOWNLOADS)/arm64)
DEBIAN_LIBRARIES = /usr/lib/$(shell cc -print-multiarch)

# conda-forge has neither libcsv nor CLD2, so those two are Debian's.
$(CONDA)/include/csv.h:
	rm -rf $(CONDA)
	micromamba create -y -q -p $(CONDA) --override-channels -c conda-forge gcc pkg-config \
		brotli cmocka icu isa-l libcurl libmongoc libpsl libsqlite libutf8proc libuuid \
		libxml2-devel pcre2 uchardet xxhash zlib zstd
	ln -s $(DEBIAN_LIBRARIES)/libcsv.so* $(DEBIAN_LIBRARIES)/libcld2*.so* $(CONDA)/lib
	ln -s /usr/include/csv.h $@

check-newest: $(CONDA)/include/csv.h
	+@$(REMAKE) BUILD=$(BUILD)/newest CC=$(CONDA)/bin/gcc CFLAGS='-O2 -Werror' \
		PKG_CONFIG=$(CONDA)/bin/pkg-config \
		LDFLAGS=-Wl,--disable-new-dtags,-rpath,$(CONDA)/lib check

$(SYSROOT):
	tests/systems/sysroot $@ arm64 libc6-dev $(filter %-dev,$(PACKAGES))

ARM64_UNITS = $(call programs,tests/unit,arm64/unit)

check-arm64: all $(SYSROOT)
	+@PKG_CONFIG_SYSROOT_DIR=$(SYSROOT) \
		PKG_CONFIG_LIBDIR=$(SYSROOT)/usr/lib/aarch64-linux-gnu/pkgconfig:$(SYSROOT)/usr/share/pkgconfig \
		$(REMAKE) BUILD=$(BUILD)/arm64 CC='aarch64-linux-gnu-gcc --sysroot=$(SYSROOT)' \
		CC_FOR_BUILD=cc AR=aarch64-linux-gnu-ar CFLAGS='-O2 -Werror' all $(ARM64_UNITS)
	@tests/systems/emulate $(SYSROOT) $(BUILD)/arm64/qemu $(NAMES:%=$(BUILD)/arm64/bin/%) $(ARM64_UNITS)
	@tests/run $(subst /unit/,/qemu/,$(ARM64_UNITS))
	@PATH=$(abspath $(BUILD)/arm64/qemu):$$PATH LC_ALL=C.UTF-8 \
		$(PYTHON) tests/cases/run.py --same-as $(BUILD)/bin tests/cases/*.jsonl

# The libraries' headers alone, so that none of glibc's can stand in for musl's.
$(BUILD)/musl/include:
	@mkdir -p $@
	@ln -s $(addprefix /usr/include/,brotli csv.h isa-l libpsl.h libxml2/libxml pcre2.h \
		sqlite3.h uchardet/uchardet.h unicode utf8proc.h uuid xxhash.h zstd.h zstd_errors.h) \
		/usr/include/*/curl $@

# It links nothing, since Debian's libraries are built for glibc. Without optimisation,
# gcc warns of reads in code that never runs.
check-musl: $(BUILD)/musl/include
	+@$(REMAKE) BUILD=$(BUILD)/musl CC=musl-gcc CC_FOR_BUILD=cc \
		CFLAGS='-O0 -Werror -Wno-stringop-overread' \
		INCLUDES='-isystem $< $(patsubst -I%,-isystem %,$(if $(MONGODB),$(shell $(PKG_CONFIG) --cflags $(MONGODB))))' \
		LDFLAGS=-L$(DEBIAN_LIBRARIES) $(BUILD)/musl/libwash.a $(NAMES:%=$(BUILD)/musl/obj/cmd/%.o)

POSIX_TESTS = $(BUILD)/posix/unit/draft $(BUILD)/posix/unit/turns \
	$(patsubst %,tests/command/%.bats,archive cron feed feed-tables fetch-files libraries loop mongodb)

check-posix:
	+@$(REMAKE) BUILD=$(BUILD)/posix CPPFLAGS=-DWASH_POSIX MONGODB= CFLAGS='-O1 -Werror' \
		TESTS='$(POSIX_TESTS)' check

.PHONY: check-newest check-arm64 check-musl check-posix
