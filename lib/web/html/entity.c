#include "web/html/entity.h"

#include "core/memory.h"
#include "core/simd.h"
#include "core/utf8.h"

enum { LONGEST_NAME = 31, LONGEST_BARE_NAME = 6 };

/* Sorted by name. Those that are `bare` need no semicolon. */
static const struct named {
	char name[LONGEST_NAME + 1];
	uint32_t first;
	uint16_t second;
	bool bare;
} NAMED[] = {
#include "web/html/entities.inc"
};

/* References to U+0080 and on mean what those bytes do in Windows-1252. */
static const uint16_t WINDOWS_1252[32] = {
	0x20AC, 0x81,   0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
	0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, 0x8D,   0x017D, 0x8F,
	0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
	0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x9D,   0x017E, 0x0178,
};

static bool read_numeric(span text, struct entity *entity)
{
	bool hexadecimal = span_starts_nocase(text, "&#x");
	size_t first = 2U + hexadecimal, size = first;
	int base = hexadecimal ? 16 : 10;
	uint32_t number = 0;
	for (; size < text.size; size++) {
		int digit = ascii_hex_value(text.data[size]);
		if (digit < 0 || digit >= base)
			break;
		number = MINIMUM(number * base + digit, 0x110000);
	}
	if (!number || number > 0x10FFFF ||
	    (number >= 0xD800 && number < 0xE000))
		number = REPLACEMENT_CHARACTER;
	else if (number >= 0x80 && number < 0xA0)
		number = WINDOWS_1252[number - 0x80];
	*entity = (struct entity){
		size + span_starts(span_skip(text, size), ";"), {number}};
	return size > first;
}

static const struct named *find_named(span name)
{
	size_t low = 0, high = COUNT_OF(NAMED);
	while (low < high) {
		size_t middle = (low + high) / 2, same = 0;
		const char *other = NAMED[middle].name;
		while (same < name.size && name.data[same] == other[same])
			same++;
		int order =
			(same < name.size ? name.data[same] : 0) - other[same];
		if (!order)
			return &NAMED[middle];
		if (order < 0)
			high = middle;
		else
			low = middle + 1;
	}
	return NULL;
}

static bool read_named(span text, bool in_attribute, struct entity *entity)
{
	span rest = span_skip(text, 1), name = span_head(rest, 0);
	while (name.size < MINIMUM(rest.size, LONGEST_NAME) &&
	       ascii_is_alnum(rest.data[name.size]))
		name.size++;
	span after = span_skip(rest, name.size);
	bool closed = span_starts(after, ";");
	const struct named *named = closed ? find_named(name) : NULL;
	if (named) {
		*entity = (struct entity){name.size + 2,
					  {named->first, named->second}};
		return true;
	}
	/* In a URL, "&copy=1" and "&region" are parameters. */
	if (in_attribute && span_starts(after, "="))
		return false;
	size_t shortest = in_attribute ? MAXIMUM(name.size, 2) : 2;
	for (size_t size = MINIMUM(name.size, LONGEST_BARE_NAME);
	     size >= shortest; size--)
		if ((named = find_named(span_head(name, size))) &&
		    named->bare) {
			*entity = (struct entity){size + 1, {named->first}};
			return true;
		}
	return false;
}

bool entity_read(span text, bool in_attribute, struct entity *entity)
{
	/* These two are most of all references. */
	if (span_starts(text, "&amp;"))
		*entity = (struct entity){strlen("&amp;"), {'&'}};
	else if (span_starts(text, "&nbsp;"))
		*entity = (struct entity){strlen("&nbsp;"), {0xA0}};
	else if (span_starts(text, "&#"))
		return read_numeric(text, entity);
	else
		return read_named(text, in_attribute, entity);
	return true;
}

/* Adds what the "&", carriage return or NUL stands for; returns its size. */
static size_t add_special(struct buffer *out, span text, enum decoding decoding)
{
	struct entity entity = {1, {'&'}};
	if (*text.data == '\r')
		entity =
			(struct entity){1U + span_starts(text, "\r\n"), {'\n'}};
	else if (!*text.data)
		entity.characters[0] =
			decoding == DECODE_TEXT ? 0 : REPLACEMENT_CHARACTER;
	else if (decoding != DECODE_RAW_TEXT &&
		 !entity_read(text, decoding == DECODE_VALUE, &entity))
		entity = (struct entity){1, {'&'}};
	for (int i = 0; i < 2 && entity.characters[i]; i++)
		utf8_add(out, entity.characters[i]);
	return entity.size;
}

void entity_add_decoded(struct buffer *out, span text, enum decoding decoding)
{
	while (text.size) {
		bytes16 bytes = simd_load_partial(text.data, text.size, '&');
		size_t plain = (size_t)__builtin_ctz(simd_mask((bytes == '&') |
							       (bytes == '\r') |
							       (bytes == 0)) |
						     1U << 16);
		memcpy(buffer_reserve(out, sizeof bytes), &bytes, sizeof bytes);
		out->size += plain;
		text = span_skip(text, plain);
		if (text.size && plain < sizeof bytes)
			text = span_skip(text,
					 add_special(out, text, decoding));
	}
}
