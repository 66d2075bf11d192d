#include "extract/body/stems.h"

#include "page/roles/word_cutter.h"

void stems_add_words(struct stems *stems, const span *words, size_t count,
		     enum stem_source source)
{
	size_t size = stems->count;

	for (size_t i = 0; i < count && size < STEM_LIMIT; i++) {
		stems->items[size] =
			stem_at(words[i].data, words[i].size,
				stem_source_of_name(source, words[i].size));
		size += words[i].size > 1;
	}
	stems->count = size;
}

void stems_add_name(struct stems *stems, span name, enum stem_source source)
{
	span words[STEM_LIMIT];

	stems_add_words(stems, words, word_cutter_name(name, words, STEM_LIMIT),
			source);
}

role_set stems_add_text(struct stems *stems, span text)
{
	span words[STEM_LIMIT];
	stem *added = stems->items + stems->count;
	size_t count = word_cutter_text(text, words, STEM_LIMIT - stems->count);

	/* Numbers differ only in their length. */
	for (size_t i = 0; i < count; i++)
		added[i] =
			stem_at(ascii_is_digit(*words[i].data) ? "00000000"
							       : words[i].data,
				words[i].size, STEM_TEXT);
	stems->count += count;
	if (count && stems->count < STEM_LIMIT)
		stems->items[stems->count++] =
			*added +
			((stem)(STEM_FIRST - STEM_TEXT) << 8 * STEM_SIZE);
	return roles_of_text(text, words, count);
}
