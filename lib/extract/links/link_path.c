#include "extract/links/link_path.h"

#include "core/memory.h"
#include "core/simd.h"
#include "extract/links/vocabulary.h"
#include "text/date/url_date.h"
#include "web/url/url.h"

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
static void simplify(struct path *path)
{
	const struct buffer *decoded = &path->decoded;
	struct buffer *text = &path->text;
	path->has_capitals = false;
	text->size = 0;
	buffer_reserve(text, decoded->size);
	text->size = decoded->size;
	for (size_t i = 0; i < text->size; i += sizeof(bytes16)) {
		bytes16 c = simd_load(decoded->data + i);
		bytes16 letters = (bytes16)((bytes16)((c | 0x20) - 'a') < 26);
		bytes16 kept = letters | (bytes16)(c >= 0x80) |
			       (bytes16)((bytes16)(c - '.') < 12);
		unsigned capitals = simd_mask((bytes16)(c - 'A') < 26);
		path->has_capitals |=
			capitals && i + __builtin_ctz(capitals) < text->size;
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
					 (VOCABULARY_PAGE_ENDING |
					  VOCABULARY_FILE_ENDING);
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

/* As "dRwWqB": capitals at random, and no run of small letters like a word. */
static bool has_random_case(span run)
{
	unsigned rises = 0, small = 0;
	for (size_t i = 0; i < run.size; i++) {
		bool is_capital = ascii_is_upper(run.data[i]);
		rises += is_capital && small;
		small = is_capital || ascii_is_digit(run.data[i]) ? 0
								  : small + 1;
		if (small > (ascii_is_digit(run.data[0]) ? 4 : 3))
			return false;
	}
	return rises >= 2;
}

static bool is_hexadecimal(span run)
{
	for (size_t i = 0; i < run.size; i++)
		if (ascii_hex_value(run.data[i]) < 0)
			return false;
	return true;
}

/* `run` has its case, and is made of `count` tokens. */
static bool is_code(span run, size_t count, bool has_capitals)
{
	if (count > 1 && run.size >= 4 && is_hexadecimal(run))
		return true;
	return run.size >= 6 &&
	       (count >= 3 || (has_capitals && has_random_case(run)));
}

/* Takes the tokens of one run of letters and digits, and returns its end. */
static const char *read_run(struct path *path, struct path_part *part,
			    const char *at)
{
	const char *start = at;
	size_t first = path->token_count;
	unsigned words = 0;
	while ((unsigned char)*at >= '0' &&
	       path->token_count < PATH_TOKEN_LIMIT) {
		bool is_number = ascii_is_digit(*at);
		span text = {at, run_size(at, is_number)};
		path->tokens[path->token_count++] = (struct path_token){
			text, is_number ? 0 : vocabulary_find(text),
			(unsigned char)path->part_count, is_number, at > start};
		if (!is_number)
			words += *at & 0x80 ? path_count_words(text) : 1;
		at += text.size;
	}
	size_t count = path->token_count - first;
	span run = {path->decoded.data + (start - path->text.data), at - start};
	if (words > count || !is_code(run, count, path->has_capitals))
		part->words += words;
	else
		for (size_t i = first; i < path->token_count; i++)
			path->tokens[i].in_code = true;
	return at;
}

static const char *read_part(struct path *path, const char *at)
{
	const char *start = at;
	struct path_part *part = &path->parts[path->part_count];
	*part = (struct path_part){.first = (unsigned char)path->token_count};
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
	path->decoded.size = 0;
	/* What follows ";" is a session or the like. */
	encoded = span_cut(&encoded, ';');
	url_add_decoded(&path->decoded, encoded);
	simplify(path);
	text->size = without_ending(buffer_span(text), &path->ending).size;

	path->part_count = path->token_count = 0;
	for (const char *at = buffer_string(text);
	     *at == '/' && path->part_count < PATH_PART_LIMIT;)
		at = read_part(path, at + 1);
	if (path->part_count && path->ending &&
	    path->parts[path->part_count - 1].lists & VOCABULARY_INDEX)
		path->token_count = path->parts[--path->part_count].first;
}

enum date_precision path_mark_date(struct path *path)
{
	static const struct date_locale any_locale;
	struct path_token *end = path->tokens + path->token_count,
			  *at = path->tokens;
	while (at < end && !at->is_number)
		at++;
	if (at == end)
		return DATE_NONE;
	struct link_date found = date_of_path(
		span_between(path->text.data, span_end(end[-1].text)),
		&any_locale);
	if (!found.shape)
		return DATE_NONE;
	for (at = path->tokens; at->text.data < found.text.data;)
		at++;
	/* "/article/20240312" is an id, where "/news/20240312" is a day. */
	if (at > path->tokens && at + 1 == end && !at->in_code &&
	    vocabulary_names_one_story(at[-1].lists))
		return DATE_NONE;
	for (; at < end && at->text.data < span_end(found.text); at++)
		at->in_date = true;
	return found.shape;
}

void path_free(struct path *path)
{
	buffer_free(&path->decoded);
	buffer_free(&path->text);
}
