/* What a character is to a word. Only words/ needs this. */
#ifndef WASH_CHARACTER_H
#define WASH_CHARACTER_H

#include <utf8proc.h>

#include "core/simd.h"
#include "core/utf8.h"

#define ZERO_WIDTH_NON_JOINER 0x200C
#define ZERO_WIDTH_JOINER 0x200D

/* Those up to CHARACTER_UNSPACED can start a word. */
enum character_class {
	CHARACTER_LETTER,
	CHARACTER_DIGIT,
	CHARACTER_UNSPACED, /* a letter of a script without spaces */
	CHARACTER_MARK,
	CHARACTER_INVISIBLE, /* a soft hyphen, say: it does not split a word */
	CHARACTER_OTHER,
};

static inline bool character_in(uint32_t c, uint32_t first, uint32_t last)
{
	return c - first <= last - first;
}

static inline bool character_is_apostrophe(uint32_t c)
{
	return c == '\'' || c == U'’' || c == U'ʼ' || c == U'‘' || c == U'´';
}

/* As utf8_next, with no call for kana, Han and their punctuation. */
static inline uint32_t character_next(const char **cursor, const char *end)
{
	const char *at = *cursor;
	uint8_t lead = (uint8_t)*at;
	if (!(character_in(lead, 0xE1, 0xEC) || lead == 0xEF) || end - at < 3 ||
	    !utf8_is_continuation(at[1]) || !utf8_is_continuation(at[2]))
		return utf8_next(cursor, end);
	*cursor += 3;
	return (at[0] & 0x0F) << 12 | (at[1] & 0x3F) << 6 | (at[2] & 0x3F);
}

static inline bool character_is_common_han(uint32_t c)
{
	return character_in(c, U'一', U'鿿');
}

/* Passes over the usual Han, five at a time, and may stop short of the last. */
static inline const char *character_skip_han(const char *at, const char *end)
{
	/* U+4E00 to U+9FFF start with E4 B8 to E9 BF. */
	const unsigned leads = 0x1249;
	while (end - at > (ptrdiff_t)sizeof(bytes16)) {
		bytes16 c = simd_load(at), next = simd_load(at + 1);
		unsigned han = simd_mask(((bytes16)(c - 0xE5) < 5) |
					 ((c == 0xE4) & (next >= 0xB8)));
		unsigned tails = simd_mask((c & 0xC0) == 0x80);
		unsigned others = leads & ~(han & tails >> 1 & tails >> 2);
		if (others)
			return at + __builtin_ctz(others);
		at += 15;
	}
	return at;
}

/* The usual Han and kana, which have no case and only one form. */
static inline bool character_is_plain_unspaced(uint32_t c)
{
	return character_is_common_han(c) || character_in(c, U'ぁ', U'ゖ') ||
	       character_in(c, U'ァ', U'ヺ') || c == U'ー';
}

/* The word must not be empty. */
static inline uint32_t character_first(span word)
{
	return utf8_next(&word.data, word.data + word.size);
}

/* Lowers ASCII letters, and counts the letters and digits at the start. */
static inline size_t character_lower_ascii_word(bytes16 *c)
{
	flags16 letters = (bytes16)((*c | 0x20) - 'a') < 26;
	*c |= (bytes16)letters & 0x20;
	return __builtin_ctz(~simd_mask(letters | ((bytes16)(*c - '0') < 10)));
}

enum character_class character_look_up(uint32_t c);

/* The commonest letters need no look-up. */
static inline enum character_class character_class(uint32_t c)
{
	if (c < 0x80)
		return ascii_is_letter((char)c)  ? CHARACTER_LETTER
		       : ascii_is_digit((char)c) ? CHARACTER_DIGIT
						 : CHARACTER_OTHER;
	if (character_in(c, U'Ѐ', U'ҁ') || character_in(c, U'가', U'힣'))
		return CHARACTER_LETTER;
	if (character_is_plain_unspaced(c))
		return CHARACTER_UNSPACED;
	if (c == U'，' || c == U'。' || c == U'、' ||
	    character_in(c, U'‐', U'…') || character_in(c, U'〈', U'】') ||
	    character_in(c, U'！', U'／') || character_in(c, U'：', U'？'))
		return CHARACTER_OTHER;
	return character_look_up(c);
}

#endif
