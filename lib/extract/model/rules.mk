# The models are text, in each extractor's trained/ folder. Each is checked
# against the names of the features in the source, and becomes constant tables.
MODELS = $(wildcard lib/extract/*/trained/*_model.txt)
FEATURE_SOURCES := $(shell grep -lE 'FEATURE|feature_row' $(sort $(wildcard lib/extract/*/*.c)))
FEATURES = $(BUILD)/generated/features.txt
MODEL_TOOLS = lib/extract/model/compile
MODEL_TOOL_SOURCES = $(BUILD_TOOL_SOURCES) $(MODEL_TOOLS)/text_file.c \
	$(wildcard lib/extract/model/*.h $(MODEL_TOOLS)/*.h)

$(BUILD)/list-features: $(MODEL_TOOLS)/list_features.c $(MODEL_TOOL_SOURCES)
	$(BUILD_TOOL)

$(BUILD)/compile-model: $(MODEL_TOOLS)/compile_model.c $(MODEL_TOOLS)/model_file.c \
		$(MODEL_TOOL_SOURCES)
	$(BUILD_TOOL)

# The object stands for all the headers that the source includes.
$(BUILD)/obj/%.i: %.c $(BUILD)/obj/%.o
	$(SAY)$(CC) $(C_OPTIONS) -DLISTING_FEATURES -E -o $@ $<

$(FEATURES): $(BUILD)/list-features $(FEATURE_SOURCES:%.c=$(BUILD)/obj/%.i)
	@mkdir -p $(@D)
	$(SAY)$^ >$@

$(BUILD)/generated/%_model.c: $(BUILD)/compile-model $(FEATURES) lib/%_model.txt
	@mkdir -p $(@D)
	$(SAY)$^ >$@

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c
	$(SAY)$(CC) $(C_OPTIONS) $(CFLAGS) -c -o $@ $<

$(LIBRARY): $(MODELS:lib/%.txt=$(BUILD)/generated/%.o)
