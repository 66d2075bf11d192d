# The targets that test and measure wash. README.md in this folder lists them.
CORPUS ?= ../shared/corpus
CONFORMANCE ?= ../shared/conformance
PYTHON ?= /usr/bin/python3
FUZZ_OPTIONS ?= -max_total_time=600
SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard tests/fuzz/*.c)))
REMAKE = $(MAKE) --no-print-directory
export BUILD CORPUS CONFORMANCE PYTHON
export PYTHONDONTWRITEBYTECODE = 1

$(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(LIBRARY)
	$(LINK) -lcmocka

$(BUILD)/tools/%: $(BUILD)/obj/tests/tools/%.o $(LIBRARY)
	$(LINK)

$(BUILD)/fuzzers/%: $(BUILD)/obj/tests/fuzz/%.o $(LIBRARY)
	$(LINK) -fsanitize=fuzzer

tools: all $(call programs,tests/tools,tools)
test-programs: tools $(call programs,tests/unit,unit)

demo: all
	@tests/demo/run "$$URL"

check: test-programs
	@tests/run $(TESTS)

check-sanitizers:
	+@$(REMAKE) BUILD=$(BUILD)/asan CFLAGS='$(SANITIZE)' check

check-threads:
	+@$(REMAKE) BUILD=$(BUILD)/tsan CFLAGS='-O1 -g -fsanitize=thread' \
		TESTS='tests/command/threads.bats' check

check-spark: all
	@tests/run tests/cluster/spark.bats

check-packages:
	@tests/run tests/package/*.bats

coverage:
	@test ! -d $(BUILD)/coverage || find $(BUILD)/coverage -name '*.gcda' -delete
	+@$(REMAKE) BUILD=$(BUILD)/coverage CFLAGS='-O0 --coverage -fprofile-update=atomic' check
	gcovr --filter lib/ --fail-under-line 90 --print-summary \
		--output $(BUILD)/coverage/report.txt $(BUILD)/coverage/obj

fuzz:
	+@$(REMAKE) BUILD=$(BUILD)/fuzz CC=clang \
		CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' $(FUZZ_TARGETS:%=fuzz-%)

# A zstd frame may reserve a window of 2 GB, and never touch it.
fuzz-%: $(BUILD)/fuzzers/%
	@mkdir -p $(BUILD)/found/$*
	$< $(FUZZ_OPTIONS) -timeout=10 -malloc_limit_mb=4096 -verbosity=0 -print_funcs=0 -print_final_stats=1 \
		-artifact_prefix=$(BUILD)/$*- $(BUILD)/found/$* tests/fuzz/samples/$*

bench: tools
	@$(PYTHON) tests/bench/run.py $(ONLY)

# The one trained file that needs no LightGBM.
common-words: all
	PYTHONPATH=tests/quality $(PYTHON) tests/train/common_words.py

quality: tools
	@for name in text page_types state article language flaws date news tags tables posts suggest rows shop; do \
		$(PYTHON) tests/quality/$$name.py && echo || exit; done

include tests/train/rules.mk tests/systems/rules.mk

C_FILES = $(wildcard cmd/*.c lib/*/*.[ch] lib/*/*/*.[ch] lib/*/*/*/*.[ch] tests/*/*.[ch])
TIDY = $(patsubst %,tidy/%,$(filter %.c,$(C_FILES)))

# Any two headers can be included together.
lint-headers: $(LIBRARY)
	printf '#include "%s"\n' $(patsubst lib/%,%,$(filter lib/%.h,$(C_FILES))) | \
		$(CC) $(C_OPTIONS) -Werror -fsyntax-only -x c -

lint: lint-headers $(TIDY)
	clang-format --dry-run -Werror $(C_FILES)
	shellcheck -x -P SCRIPTDIR .ci/run cmd/debian/build cmd/completions/wash.bash \
		tests/run tests/*/run tests/released/write tests/systems/emulate tests/systems/sysroot \
		tests/*/*.ba*s*
	ruff check tests && ruff format --check tests
	for folder in $(sort $(dir $(wildcard tests/*/*.py))); do \
		MYPYPATH=tests/quality:tests/command mypy --strict --ignore-missing-imports \
		--cache-dir $(BUILD)/mypy $$folder || exit; done
	mandoc -Tlint -Wwarning man/*

$(TIDY): tidy/%: $(LIBRARY)
	@clang-tidy --quiet $* -- $(C_OPTIONS) 2>&1 | { ! grep -v 'warnings* generated'; }

.PHONY: tools test-programs demo check check-sanitizers check-threads check-spark \
	check-packages coverage fuzz bench common-words quality lint lint-headers $(TIDY)
