#include "page/hint.h"

#include "core/simd.h"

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

typedef uint16_t pairs8 __attribute__((vector_size(16)));

/* Sifts sixteen places at a time by each word's first two bytes. */
bool hint_in_text(span text, const hint_word *words)
{
	text = span_head(text, SEARCHED_SIZE);
	for (size_t at = 0; at < text.size; at += 16) {
		pairs8 even = (pairs8)(simd_load(text.data + at) | 0x20);
		pairs8 odd = (pairs8)(simd_load(text.data + at + 1) | 0x20);
		for (const hint_word *word = words; **word; word++) {
			uint16_t pair;
			memcpy(&pair, *word, sizeof pair);
			flags16 at_even = (flags16)(even == pair);
			flags16 at_odd = (flags16)(odd == pair);
			if (!simd_mask(at_even | at_odd))
				continue;
			unsigned starts = (simd_mask(at_even) & 0x5555) |
					  (simd_mask(at_odd) & 0xAAAA);
			for (; starts; starts &= starts - 1)
				if (word_is_at(text, at + __builtin_ctz(starts),
					       *word))
					return true;
		}
	}
	return false;
}

bool hint_alone_in_text(span text, const hint_word *words)
{
	if (!hint_in_text(text, words))
		return false;
	text = span_head(text, SEARCHED_SIZE);
	for (size_t at = 0, end; at < text.size; at = end + 1) {
		for (end = at;
		     end < text.size && ascii_is_letter(text.data[end]);)
			end++;
		for (const hint_word *word = words; **word; word++)
			if (span_is_nocase((span){text.data + at, end - at},
					   *word))
				return true;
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
