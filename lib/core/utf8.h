#ifndef WASH_UTF8_H
#define WASH_UTF8_H

#include "core/buffer.h"

#define UTF8_BOM "\xEF\xBB\xBF"
#define REPLACEMENT_CHARACTER 0xFFFD

bool utf8_is_valid(span text);
/* The plain twin of utf8_is_valid. */
bool utf8_is_valid_plain(span text);

uint32_t utf8_next_multibyte(const char **cursor, const char *end);

/* Decodes the character at `*cursor` and moves past it. Bad bytes: U+FFFD. */
static inline uint32_t utf8_next(const char **cursor, const char *end)
{
	if ((unsigned char)**cursor < 0x80)
		return (unsigned char)*(*cursor)++;
	return utf8_next_multibyte(cursor, end);
}

static inline bool utf8_is_continuation(char byte)
{
	return (byte & 0xC0) == 0x80;
}

/* Whether it starts with one of the common Chinese characters. */
static inline bool utf8_starts_with_han(span text)
{
	return text.size >= 3 &&
	       (unsigned char)(*text.data - 0xE4) <= 0xE9 - 0xE4;
}

/* Writes one to four bytes, and returns how many. */
size_t utf8_encode(char *to, uint32_t character);
void utf8_add(struct buffer *out, uint32_t character);

/* Adds the text with U+FFFD in place of bad bytes. */
void utf8_add_repaired(struct buffer *out, span text);

/* Returns the text if it is valid, and else a repaired copy in `storage`. */
span utf8_repair(span text, struct buffer *storage);

/*
 * Adds the text, repaired, with U+FFFD in place of every control character but
 * tab and the ends of lines, so that it cannot drive a terminal.
 */
void utf8_add_printable(struct buffer *out, span text);

size_t utf8_count(span text);

/* At most `size` bytes from the start, cut between characters. */
span utf8_head(span text, size_t size);

span utf8_skip_bom(span text);

#endif
