#include "core/record/json_string.h"

#include "core/memory.h"
#include "core/record/json_blocks.h"
#include "core/simd.h"
#include "core/utf8.h"

/* Moves to the next quote, backslash or control character, or to the end. */
static inline const char *skip_plain(const char *at, const char *end)
{
	for (; end - at >= 16; at += 16) {
		unsigned stops = json_string_stops(at);
		if (stops)
			return at + __builtin_ctz(stops);
	}
	while (at != end && *at != '"' && *at != '\\' &&
	       (unsigned char)*at >= ' ')
		at++;
	return at;
}

/* The value of a \uXXXX escape, or -1 if there is none. */
static int32_t unicode_escape(const char *at, const char *end)
{
	if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
		return -1;
	int32_t unit = 0;
	for (int i = 2; i < 6; i++) {
		int digit = ascii_hex_value(at[i]);
		if (digit < 0)
			return -1;
		unit = unit << 4 | digit;
	}
	return unit;
}

static const char ESCAPE_MEANINGS[256] = {
	['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
	['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t',
};

const char *json_string_end(span rest, bool strict, const char **error)
{
	const char *at = rest.data, *end = span_end(rest);
	while ((at = skip_plain(at, end)) != end) {
		if (*at == '"')
			return at;
		if (*at != '\\') {
			if (strict) {
				*error = "a control character in a string";
				return NULL;
			}
			at++;
		} else if (end - at < 2) {
			break;
		} else if (ESCAPE_MEANINGS[(unsigned char)at[1]] || !strict) {
			at += 2;
		} else if (unicode_escape(at, end) >= 0) {
			at += 6;
		} else {
			*error = "a bad escape in a string";
			return NULL;
		}
		if (json_blocks_fit(at, end) && *at != '\\')
			at = json_blocks_skip(at, end);
	}
	*error = "a string is not closed";
	return NULL;
}

/* Decodes the escape at `at`. Returns its end, or `at` if it is not valid. */
static const char *unescape_one(const char *at, const char *end, char **to)
{
	if (end - at >= 2 && ESCAPE_MEANINGS[(unsigned char)at[1]]) {
		*(*to)++ = ESCAPE_MEANINGS[(unsigned char)at[1]];
		return at + 2;
	}
	int32_t character = unicode_escape(at, end);
	if (character < 0)
		return at;
	at += 6;
	if (character >= 0xD800 && character < 0xE000) {
		int32_t low = unicode_escape(at, end);
		if (character < 0xDC00 && low >= 0xDC00 && low < 0xE000) {
			character = 0x10000 +
				    ((character & 0x3FF) << 10 | (low & 0x3FF));
			at += 6;
		} else {
			character = REPLACEMENT_CHARACTER;
		}
	}
	*to += utf8_encode(*to, (uint32_t)character);
	return at;
}

const char *json_string_decode(struct buffer *out, span rest)
{
	const char *at = rest.data, *end = span_end(rest);
	char *to = buffer_reserve(out, rest.size);
	while (at != end && *at != '"' && (unsigned char)*at >= ' ') {
		if (*at == '\\') {
			const char *escape = at;
			if ((at = unescape_one(at, end, &to)) == escape)
				break;
			continue;
		}
		*to++ = *at++;
		if (json_blocks_fit(at, end)) {
			at = json_blocks_unescape(at, end, &to);
			continue;
		}
		const char *stop = skip_plain(at, end);
		to = mempcpy(to, at, (size_t)(stop - at));
		at = stop;
	}
	out->size = (size_t)(to - out->data);
	return at;
}

/* What is not valid stays as it is. */
void json_add_unescaped(struct buffer *out, span escaped)
{
	const char *at = escaped.data, *end = span_end(escaped);
	while ((at = json_string_decode(out, span_between(at, end))) != end)
		buffer_add_byte(out, *at++);
}

/* The controls from DEL to U+009F are escaped too, for terminals' sake. */
static inline unsigned bytes_to_escape(bytes16 bytes)
{
	return simd_mask((bytes == '"') | (bytes == '\\') | (bytes < ' ') |
			 (bytes == 0x7F) | (bytes == 0xC2));
}

/* Writes the character at `*at`, which bytes_to_escape has flagged. */
static inline char *escape_one(char *to, const char **at)
{
	static const char letters[256] = {
		['"'] = '"',  ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f',
		['\n'] = 'n', ['\r'] = 'r',  ['\t'] = 't'};
	unsigned char byte = (unsigned char)*(*at)++;
	if (letters[byte]) {
		*to++ = '\\';
		*to++ = letters[byte];
		return to;
	}
	if (byte == 0xC2) {
		byte = (unsigned char)*(*at)++;
		if (byte >= 0xA0)
			return to + utf8_encode(to, byte);
	}
	to = mempcpy(to, "\\u00", 4);
	*to++ = "0123456789abcdef"[byte >> 4];
	*to++ = "0123456789abcdef"[byte & 15];
	return to;
}

static void add_escaped(struct buffer *out, span valid)
{
	const char *at = valid.data, *end = span_end(valid);
	char *to = buffer_reserve(out, 6 * valid.size);
	while (at != end) {
		if (json_blocks_fit(at, end))
			at = json_blocks_escape(at, end, &to);
		size_t left = (size_t)(end - at);
		bytes16 bytes = simd_load_partial(at, left, ' ');
		memcpy(to, &bytes, sizeof bytes);
		unsigned stops = bytes_to_escape(bytes);
		size_t plain = stops ? (size_t)__builtin_ctz(stops)
				     : MINIMUM(left, sizeof bytes);
		at += plain;
		to += plain;
		if (stops)
			to = escape_one(to, &at);
	}
	out->size = (size_t)(to - out->data);
}

/* Kept apart, so that the short strings do not pay for its registers. */
static __attribute__((noinline)) void add_any_string(struct buffer *out,
						     span text)
{
	/* In pieces, since a piece may grow sixfold. */
	enum { PIECE = 8192 };
	struct buffer repaired = {0};
	text = utf8_repair(text, &repaired);
	buffer_add_byte(out, '"');
	while (text.size) {
		span piece = text.size > PIECE ? utf8_head(text, PIECE) : text;
		add_escaped(out, piece);
		text = span_skip(text, piece.size);
	}
	buffer_add_byte(out, '"');
	if (repaired.data)
		buffer_free(&repaired);
}

/*
 * Most titles, URLs and labels are short ASCII with nothing to escape. Adds
 * such a text in quotes. For any other, adds nothing and returns false.
 */
static inline bool add_plain_string(struct buffer *out, span text)
{
	enum { LONGEST = 256 };
	if (text.size > LONGEST)
		return false;
	char *to = buffer_reserve(out, text.size + 2);
	for (size_t i = 0; i < text.size; i += sizeof(bytes16)) {
		bytes16 bytes =
			simd_load_partial(text.data + i, text.size - i, ' ');
		if (simd_mask((bytes == '"') | (bytes == '\\') | (bytes < ' ') |
			      (bytes > '~')))
			return false;
		memcpy(to + 1 + i, &bytes, sizeof bytes);
	}
	to[0] = to[text.size + 1] = '"';
	out->size += text.size + 2;
	return true;
}

void json_add_string(struct buffer *out, span text)
{
	if (!add_plain_string(out, text))
		add_any_string(out, text);
}

void json_add_member(struct buffer *out, const char *name, span text)
{
	if (!text.size)
		return;
	buffer_add_string(out, ",\"");
	buffer_add_string(out, name);
	buffer_add_string(out, "\":");
	json_add_string(out, text);
}
