#include "core/utf8.h"

#include "core/simd.h"

#define BAD_BYTES UINT32_MAX

/* Moves past one character, or past the longest start of one. */
static inline uint32_t decode_multibyte(const char **cursor, const char *end)
{
	unsigned lead = (unsigned char)*(*cursor)++;
	if (lead < 0xC2 || lead > 0xF4)
		return BAD_BYTES;
	int following = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
	/* These bounds refuse long forms, surrogates and values too large. */
	unsigned low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
	unsigned high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
	uint32_t character = lead & (0x3FU >> following);
	for (; following; following--, low = 0x80, high = 0xBF) {
		unsigned byte = *cursor < end ? (unsigned char)**cursor : 0;
		if (byte < low || byte > high)
			return BAD_BYTES;
		character = character << 6 | (byte & 0x3F);
		++*cursor;
	}
	return character;
}

uint32_t utf8_next_multibyte(const char **cursor, const char *end)
{
	/* Most alphabets take two bytes, which have no cases to refuse. */
	const unsigned char *at = (const unsigned char *)*cursor;
	if (*at >= 0xC2 && *at < 0xE0 && end - *cursor > 1 &&
	    utf8_is_continuation((char)at[1])) {
		*cursor += 2;
		return (*at & 0x1FU) << 6 | (at[1] & 0x3FU);
	}
	uint32_t character = decode_multibyte(cursor, end);
	return character == BAD_BYTES ? REPLACEMENT_CHARACTER : character;
}

bool utf8_is_valid_plain(span text)
{
	const char *at = text.data, *end = span_end(text);
	while (at != end) {
		if ((unsigned char)*at >= 0x80) {
			if (decode_multibyte(&at, end) == BAD_BYTES)
				return false;
		} else if (end - at >= 16) {
			at += __builtin_ctz(simd_mask(simd_load(at) >= 0x80) |
					    1U << 16);
		} else if (text.size >= 16 &&
			   !simd_mask(simd_load(end - 16) >= 0x80)) {
			break;
		} else {
			do
				at++;
			while (at != end && (unsigned char)*at < 0x80);
		}
	}
	return true;
}

#ifdef AVX2_FUNCTION
#include <immintrin.h>

typedef unsigned char bytes32 __attribute__((vector_size(32)));

AVX2_FUNCTION static inline bytes32 load_32(const char *at)
{
	return (bytes32)_mm256_loadu_si256((const void *)at);
}

/* Sets the top bit of the bytes that are `least` or more, from 0x80 up. */
AVX2_FUNCTION static inline bytes32 at_least(bytes32 bytes, int least)
{
	return (bytes32)_mm256_subs_epu8(
		(__m256i)bytes, _mm256_set1_epi8((char)(least - 0x80)));
}

/* Flags a missing continuation byte, or one too many. */
AVX2_FUNCTION static inline bytes32 misplaced_bytes(const char *at)
{
	bytes32 is_due = at_least(load_32(at - 1), 0xC0) |
			 at_least(load_32(at - 2), 0xE0) |
			 at_least(load_32(at - 3), 0xF0);
	return is_due ^ (bytes32)_mm256_cmpgt_epi8(_mm256_set1_epi8((char)0xC0),
						   (__m256i)load_32(at));
}

/* Flags the bytes after a lead that may start a character that is refused. */
AVX2_FUNCTION static inline bytes32 after_rare_leads(const char *at)
{
	bytes32 lead = load_32(at - 1);
	return at_least(lead, 0xF0) |
	       (bytes32)(((lead & 0xFE) == 0xC0) | (lead == 0xE0) |
			 (lead == 0xED));
}

/* Flags those of a long form, a surrogate or too large a value. */
AVX2_FUNCTION static inline bytes32 out_of_range(const char *at)
{
	bytes32 lead = load_32(at - 1), byte = load_32(at);
	return (bytes32)(((lead & 0xFE) == 0xC0) | (lead >= 0xF5) |
			 ((lead == 0xE0) & (byte <= 0x9F)) |
			 ((lead == 0xED) & (byte >= 0xA0)) |
			 ((lead == 0xF0) & (byte <= 0x8F)) |
			 ((lead == 0xF4) & (byte >= 0x90)));
}

AVX2_FUNCTION static inline bool is_ascii_128(const char *at)
{
	const __m256i *quarters = (const __m256i *)at;
	return !_mm256_movemask_epi8(_mm256_loadu_si256(quarters) |
				     _mm256_loadu_si256(quarters + 1) |
				     _mm256_loadu_si256(quarters + 2) |
				     _mm256_loadu_si256(quarters + 3));
}

/* Moves back to the first byte of a character, if that is near enough. */
static const char *character_start(const char *at)
{
	for (int i = 0; i < 3 && utf8_is_continuation(*at); i++)
		at--;
	return at;
}

AVX2_FUNCTION static bool is_valid_avx2(span text)
{
	/* The two edges, where a vector would overhang, are checked plainly. */
	const char *at = text.data + 4, *end = span_end(text);
	if (!utf8_is_valid_plain(
		    span_between(text.data, character_start(at + 4))))
		return false;
	bytes32 faults = {0};
	for (; end - at >= 128; at += 128) {
		if (is_ascii_128(at) && (unsigned char)at[-1] < 0x80)
			continue;
		bytes32 rare = {0};
#pragma GCC unroll 4
		for (int i = 0; i < 128; i += 32) {
			faults |= misplaced_bytes(at + i);
			rare |= after_rare_leads(at + i);
		}
		for (int i = 0; _mm256_movemask_epi8((__m256i)rare) && i < 128;
		     i += 32)
			faults |= out_of_range(at + i);
	}
	return !_mm256_movemask_epi8((__m256i)faults) &&
	       utf8_is_valid_plain(span_between(character_start(at - 1), end));
}
#endif

bool utf8_is_valid(span text)
{
#ifdef AVX2_FUNCTION
	if (text.size > 256 && simd_has(SIMD_AVX2))
		return is_valid_avx2(text);
#endif
	return utf8_is_valid_plain(text);
}

size_t utf8_encode(char *to, uint32_t character)
{
	if (character < 0x80) {
		*to = (char)character;
		return 1;
	}
	size_t size = character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
	for (size_t i = size - 1; i; i--, character >>= 6)
		to[i] = (char)(0x80 | (character & 0x3F));
	*to = (char)(0xFF00U >> size | character);
	return size;
}

void utf8_add(struct buffer *out, uint32_t character)
{
	char *to = buffer_reserve(out, 4);
	out->size += utf8_encode(to, character);
}

void utf8_add_repaired(struct buffer *out, span text)
{
	if (utf8_is_valid(text)) {
		buffer_add(out, text);
		return;
	}
	for (const char *at = text.data, *end = span_end(text); at != end;)
		utf8_add(out, utf8_next(&at, end));
}

span utf8_repair(span text, struct buffer *storage)
{
	if (utf8_is_valid(text))
		return text;
	storage->size = 0;
	utf8_add_repaired(storage, text);
	return buffer_span(storage);
}

/* The size of the control character at the start of valid text, or 0. */
static size_t control_size(span text)
{
	unsigned char first = (unsigned char)*text.data;
	if (first == 0xC2)
		return (unsigned char)text.data[1] < 0xA0 ? 2 : 0;
	return first != '\n' && first != '\t' && !span_starts(text, "\r\n");
}

void utf8_add_printable(struct buffer *out, span text)
{
	struct buffer repaired = {0};
	text = utf8_repair(text, &repaired);
	for (size_t i = 0; i < text.size;) {
		bytes16 bytes =
			simd_load_partial(text.data + i, text.size - i, ' ');
		unsigned suspects = simd_mask((bytes < ' ') | (bytes == 0x7F) |
					      (bytes == 0xC2));
		i += suspects ? (size_t)__builtin_ctz(suspects) : sizeof bytes;
		size_t size = suspects ? control_size(span_skip(text, i)) : 0;
		if (!size) {
			i += suspects != 0;
			continue;
		}
		buffer_add(out, span_head(text, i));
		utf8_add(out, REPLACEMENT_CHARACTER);
		text = span_skip(text, i + size);
		i = 0;
	}
	buffer_add(out, text);
	buffer_free(&repaired);
}

size_t utf8_count(span text)
{
	size_t count = 0;
	for (size_t i = 0; i < text.size; i++)
		count += !utf8_is_continuation(text.data[i]);
	return count;
}

span utf8_head(span text, size_t size)
{
	while (size && size < text.size &&
	       utf8_is_continuation(text.data[size]))
		size--;
	return span_head(text, size);
}

span utf8_skip_bom(span text)
{
	return span_skip(text, span_starts(text, UTF8_BOM) ? 3 : 0);
}
