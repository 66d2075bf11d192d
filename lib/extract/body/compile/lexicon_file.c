#include "extract/body/compile/lexicon_file.h"

#include "core/memory.h"
#include "extract/model/compile/text_file.h"

/* Returns 0 if both of the stem's slots are taken by others. */
static uint32_t slot_for(struct lexicon_entry *lexicon, stem word)
{
	uint32_t slot = stem_slot(lexicon, word), home = stem_home(word);

	if (slot)
		return slot;
	for (slot = MAXIMUM(home, 1); slot <= home + 1; slot++)
		if (!lexicon[slot].check) {
			lexicon[slot].check = stem_check(word);
			return slot;
		}
	return 0;
}

static stem stem_of(const struct text_file *file, span word, unsigned source)
{
	char bytes[sizeof(stem)] = {0};
	size_t size = 0;

	for (; word.size && size < STEM_SIZE; size++) {
		bool is_escaped = span_starts(word, "\\x");
		uint64_t byte = (unsigned char)word.data[0];

		if (is_escaped &&
		    !span_read_number(span_head(span_skip(word, 2), 2), 16,
				      &byte))
			text_file_die(file, "\\x needs two hexadecimal digits");
		bytes[size] = (char)byte;
		word = span_skip(word, is_escaped ? 4 : 1);
	}
	return stem_at(bytes, size, source);
}

static unsigned read_source(struct text_file *file)
{
	for (unsigned source = 0; source < STEM_SOURCE_COUNT; source++) {
		const char *name = lexicon_file_source(source);

		if (name && text_file_accept(file, name))
			return source;
	}
	text_file_die(file, "expected a stem's source, such as name or text");
}

static void read_weights(struct text_file *file, int8_t *weights, int count)
{
	for (int i = 0; i < count; i++)
		weights[i] =
			(int8_t)text_file_integer(file, INT8_MIN, INT8_MAX);
}

void lexicon_file_read(struct stem_lexicon *lexicon, const char *path)
{
	struct text_file file;

	memset(lexicon, 0, sizeof *lexicon);
	text_file_open(&file, path);
	while (text_file_next_line(&file)) {
		unsigned source = read_source(&file);
		uint32_t slot =
			slot_for(lexicon->entries,
				 stem_of(&file, text_file_word(&file), source));

		read_weights(&file, lexicon->entries[slot].weights,
			     WEIGHT_COUNT);
		read_weights(&file, lexicon->types[slot], PAGE_TYPE_COUNT);
	}
	/* It stands for all stems that are left out. */
	lexicon->entries[0] = (struct lexicon_entry){0};
	memset(lexicon->types[0], 0, sizeof lexicon->types[0]);
	text_file_close(&file);
}

const char *lexicon_file_source(unsigned source)
{
	static const char *const names[STEM_SOURCE_COUNT] = {
		[STEM_NAME] = "name",
		[STEM_TEXT] = "text",
		[STEM_FIRST] = "first",
		[STEM_ADDRESS] = "url",
		[STEM_LONG + STEM_NAME] = "long_name",
		[STEM_LONG + STEM_FIRST] = "long_first",
		[STEM_LONG + STEM_ADDRESS] = "long_url",
	};

	return names[source];
}
