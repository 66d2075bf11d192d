#include "news/path.h"

#include "base/memory.h"
#include "base/simd.h"
#include "news/vocabulary.h"
#include "url/url.h"

unsigned path_count_words(span letters)
{
	/* The lead bytes of kana and Han, and the two of Thai. */
	unsigned han = 0, thai = 0;
	for (size_t i = 0; i + 2 < letters.size; i++) {
		unsigned char c = letters.data[i];
		han += c >= 0xE3 && c <= 0xE9;
		thai += c == 0xE0 && (letters.data[i + 1] & 0xFE) == 0xB8;
	}
	return MAXIMUM(han / 2 + thai / 5, 1);
}

/* Leaves lower-case letters, digits, "/" and "." and makes "-" of the rest. */
static void simplify(struct buffer *text)
{
	for (size_t i = 0; i < text->size; i += sizeof(bytes16)) {
		bytes16 c = simd_load(text->data + i);
		bytes16 letters = (bytes16)((bytes16)((c | 0x20) - 'a') < 26);
		bytes16 kept = letters | (bytes16)(c >= 0x80) |
			       (bytes16)((bytes16)(c - '.') < 12);
		c = ((c | (letters & 0x20)) & kept) | ('-' & ~kept);
		memcpy(text->data + i, &c, sizeof c);
	}
}

static span without_ending(span text, unsigned *lists)
{
	const size_t longest = 12;
	*lists = 0;
	for (size_t size = 0; size < MINIMUM(text.size, longest); size++) {
		size_t dot = text.size - 1 - size;
		if (text.data[dot] <= '/') {
			if (text.data[dot] == '.')
				*lists = vocabulary_find(
						 span_skip(text, dot + 1)) &
					 (WORD_PAGE_ENDING | WORD_FILE_ENDING);
			return *lists ? span_head(text, dot) : text;
		}
	}
	return text;
}

/* The text is padded, and ends before a byte that is neither. */
static size_t run_size(const char *start, bool of_digits)
{
	for (size_t size = 0;; size += sizeof(bytes16)) {
		bytes16 c = simd_load(start + size);
		unsigned others = ~simd_mask(of_digits ? (bytes16)(c - '0') < 10
						       : c >= 'a');
		if (others & 0xFFFF)
			return size + __builtin_ctz(others);
	}
}

/* Takes the tokens of one run of letters and digits, and returns its end. */
static const char *read_run(struct path *path, struct part *part,
			    const char *at)
{
	const char *start = at;
	size_t first = path->token_count;
	unsigned words = 0;
	while ((unsigned char)*at >= '0' &&
	       path->token_count < PATH_TOKEN_LIMIT) {
		bool is_number = ascii_is_digit(*at);
		span text = {at, run_size(at, is_number)};
		path->tokens[path->token_count++] = (struct token){
			text, is_number ? 0 : vocabulary_find(text),
			(unsigned char)path->part_count, is_number, at > start};
		if (!is_number)
			words += *at & 0x80 ? path_count_words(text) : 1;
		at += text.size;
	}
	size_t count = path->token_count - first;
	if (count < 3 || at - start < 6 || words > count)
		part->words += words;
	else
		for (size_t i = first; i < path->token_count; i++)
			path->tokens[i].in_code = true;
	return at;
}

static const char *read_part(struct path *path, const char *at)
{
	const char *start = at;
	struct part *part = &path->parts[path->part_count];
	*part = (struct part){.first = (unsigned char)path->token_count};
	while (*at && *at != '/' && path->token_count < PATH_TOKEN_LIMIT)
		at = (unsigned char)*at >= '0' ? read_run(path, part, at)
					       : at + 1;
	part->end = (unsigned char)path->token_count;
	size_t count = part->end - part->first;
	if (count == 1)
		part->lists = path->tokens[part->first].lists;
	else if (count <= 3)
		part->lists = vocabulary_find(span_between(start, at));
	path->part_count += count > 0;
	return at;
}

void path_read(struct path *path, span encoded)
{
	struct buffer *text = &path->text;
	text->size = 0;
	/* What follows ";" is a session or the like. */
	encoded = span_cut(&encoded, ';');
	url_add_decoded(text, encoded);
	simplify(text);
	text->size = without_ending(buffer_span(text), &path->ending).size;

	path->part_count = path->token_count = 0;
	for (const char *at = buffer_string(text);
	     *at == '/' && path->part_count < PATH_PART_LIMIT;)
		at = read_part(path, at + 1);
	if (path->part_count && path->ending &&
	    path->parts[path->part_count - 1].lists & WORD_INDEX)
		path->token_count = path->parts[--path->part_count].first;
}
