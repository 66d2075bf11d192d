# Training. The bridge has all of the library but its compiled models, so it
# builds even when they are out of date.
TRAIN_PYTHON ?= python3
TRAIN_CACHE ?= $(BUILD)/train
BRIDGE = $(BUILD)/tools/bridge
BRIDGE_SOURCES = tests/train/*.c lib/extract/*/compile/*_file.c
# One thread each, as sums that are split among threads vary in their last bits.
TRAINER = OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 PYTHONPATH=tests/quality \
	TRAIN_CACHE=$(TRAIN_CACHE) $(TRAIN_PYTHON) tests/train/train.py

$(BUILD)/generated/model_names.inc: $(FEATURES)
	$(SAY)sed 's/\([^ ]*\).*/X(\1)/' $< >$@

$(BUILD)/obj/tests/train/bridge.o tidy/tests/train/bridge.c: $(BUILD)/generated/model_names.inc

$(BRIDGE): $(call objects,$(BRIDGE_SOURCES) $(SOURCES))
	$(LINK)

tools: $(BRIDGE)

train: $(BRIDGE)
	@$(TRAINER) $(ONLY)

cross-validate: $(BRIDGE)
	@$(TRAINER) $(if $(ROUGH),--rough,--figures-only) $(ONLY)

fingerprints: $(BRIDGE)
	PYTHONPATH=tests/quality $(PYTHON) tests/train/fingerprints.py --write

-include $(wildcard $(BUILD)/obj/lib/extract/*/compile/*.d)
.PHONY: train cross-validate fingerprints
