#include "page/hint.h"

#include "base/simd.h"

/* Bounds the work on a monstrous attribute that many nodes lie under. */
#define SEARCHED_SIZE 512
#define SEARCHED_ATTRIBUTES 32

static bool word_is_at(span text, size_t at, const char *word)
{
	size_t end = at;
	for (; *word; word++, end++)
		if (end >= text.size || ascii_lower(text.data[end]) != *word)
			return false;
	return end - at > 3 ||
	       ((!at || !ascii_is_alnum(text.data[at - 1])) &&
		(end == text.size || !ascii_is_alnum(text.data[end])));
}

bool hint_in_text(span text, const hint_word *words)
{
	text = span_head(text, SEARCHED_SIZE);
	for (; **words; words++) {
		const char *word = *words;
		size_t third = word[2] ? 2 : 1;
		unsigned char a = word[0], b = word[1], c = word[third] | 0x20;
		for (size_t at = 0; at < text.size; at += 16) {
			const char *from = text.data + at;
			unsigned starts = simd_mask(
				((simd_load(from) | 0x20) == a) &
				((simd_load(from + 1) | 0x20) == b) &
				((simd_load(from + third) | 0x20) == c));
			for (; starts; starts &= starts - 1)
				if (word_is_at(text, at + __builtin_ctz(starts),
					       word))
					return true;
		}
	}
	return false;
}

static bool is_naming(span name)
{
	return span_is_nocase(name, "class") || span_is_nocase(name, "id") ||
	       span_is_nocase(name, "itemprop") ||
	       span_is_nocase(name, "rel") ||
	       span_is_nocase(name, "data-testid");
}

bool hint_in_node(const struct document *document, node_id id,
		  const hint_word *words)
{
	size_t count = html_node(document, id)->attribute_count;
	for (size_t i = 0; i < MINIMUM(count, SEARCHED_ATTRIBUTES); i++) {
		const struct attribute *attribute =
			html_attribute_at(document, id, i);
		if (is_naming(html_attribute_name(document, attribute)) &&
		    hint_in_text(html_attribute_value(document, attribute),
				 words))
			return true;
	}
	return false;
}

node_id hint_around(const struct document *document, node_id id, int levels,
		    const hint_word *words)
{
	for (; levels-- && id > document->body; id = html_parent(document, id))
		if (hint_in_node(document, id, words))
			return id;
	return 0;
}
