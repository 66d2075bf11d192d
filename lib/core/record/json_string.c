#include "core/record/json_string.h"

#include <pthread.h>

#include "core/memory.h"
#include "core/simd.h"
#include "core/utf8.h"

static bool avx2_allowed = true;

void json_string_allow_avx2(bool allow)
{
	avx2_allowed = allow;
}

#ifdef AVX2_FUNCTION
#include <immintrin.h>

/*
 * HTML has an escape every 25 bytes or so, and a branch for each would cost
 * more than parsing it. These functions take 64 bytes at a time with the common
 * escapes in them, and stop where the plain code is needed.
 */
struct block {
	__m256i half[2];
	uint64_t escapes; /* the backslashes that begin an escape */
	uint64_t escaped; /* the bytes after those */
	uint64_t stops;
};

AVX2_FUNCTION static inline uint64_t bits_of(__m256i low, __m256i high)
{
	return (uint32_t)_mm256_movemask_epi8(low) |
	       (uint64_t)(uint32_t)_mm256_movemask_epi8(high) << 32;
}

AVX2_FUNCTION static inline uint64_t bits_equal(const struct block *block,
						char byte)
{
	__m256i wanted = _mm256_set1_epi8(byte);
	return bits_of(_mm256_cmpeq_epi8(block->half[0], wanted),
		       _mm256_cmpeq_epi8(block->half[1], wanted));
}

/* Looks each byte's low four bits up in a table of sixteen. */
AVX2_FUNCTION static inline __m256i look_up(const char *table, __m256i bytes)
{
	__m128i entries = _mm_loadu_si128((const __m128i *)table);
	return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(entries), bytes);
}

AVX2_FUNCTION static inline __m256i is_common_escape(__m256i bytes)
{
	return _mm256_cmpeq_epi8(look_up("  r t       \\ n/", bytes), bytes) &
	       _mm256_cmpgt_epi8(bytes, _mm256_set1_epi8(' '));
}

AVX2_FUNCTION static inline __m256i is_control(__m256i bytes)
{
	return _mm256_cmpeq_epi8(_mm256_min_epu8(bytes, _mm256_set1_epi8(0x1F)),
				 bytes);
}

/* `carry` is 1 if the block before ended in the middle of an escape. */
AVX2_FUNCTION static inline struct block read_block(const char *at,
						    uint64_t carry)
{
	struct block block = {{_mm256_loadu_si256((const __m256i *)at),
			       _mm256_loadu_si256((const __m256i *)at + 1)}};
	/* In a run of backslashes, every other one begins an escape. Adding a
	 * run's first bit clears the run, which sorts runs by their parity. */
	const uint64_t even = 0x5555555555555555;
	uint64_t slashes = bits_equal(&block, '\\') & ~carry;
	uint64_t firsts = slashes & ~(slashes << 1);
	uint64_t odd_runs = slashes & (slashes + (firsts & even));
	block.escapes = slashes & (even ^ odd_runs);
	block.escaped = block.escapes << 1 | carry;

	uint64_t quotes = bits_equal(&block, '"');
	uint64_t common = quotes | bits_of(is_common_escape(block.half[0]),
					   is_common_escape(block.half[1]));
	block.stops =
		(quotes & ~block.escaped) | (block.escaped & ~common) |
		bits_of(is_control(block.half[0]), is_control(block.half[1]));
	return block;
}

/* Where in the block the plain code takes over: -1 is an escape carried in. */
static inline int stop_offset(const struct block *block)
{
	int stop = __builtin_ctzll(block->stops);
	return stop - (int)(block->escaped >> stop & 1);
}

AVX2_FUNCTION static const char *skip_common_avx2(const char *at,
						  const char *end)
{
	uint64_t carry = 0;
	for (; end - at >= 64; at += 64) {
		struct block block = read_block(at, carry);
		if (block.stops)
			return at + stop_offset(&block);
		carry = block.escapes >> 63;
	}
	return at - carry;
}

/* For each set of eight bytes to drop, the shuffle that closes up the rest. */
static uint8_t closing_shuffles[256][8];

static void make_closing_shuffles(void)
{
	for (unsigned dropped = 0; dropped < 256; dropped++)
		for (uint8_t from = 0, to = 0; from < 8; from++) {
			closing_shuffles[dropped][to] = from;
			to += !(dropped >> from & 1);
		}
}

/* Turns n, r and t into what they stand for, where `escaped` has a bit. */
AVX2_FUNCTION static inline __m256i translate(__m256i bytes, uint32_t escaped)
{
	const __m256i spread = _mm256_setr_epi64x(
		0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
	const __m256i own_bit = _mm256_set1_epi64x((int64_t)0x8040201008040201);
	__m256i bits =
		_mm256_shuffle_epi8(_mm256_set1_epi32((int)escaped), spread);
	__m256i chosen = _mm256_andnot_si256(
		_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('"')),
		_mm256_cmpeq_epi8(bits & own_bit, own_bit));
	return _mm256_blendv_epi8(bytes, look_up("  \r \t       \\ \n/", bytes),
				  chosen);
}

AVX2_FUNCTION static const char *
unescape_common_avx2(const char *at, const char *end, char **out)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	pthread_once(&once, make_closing_shuffles);
	char *to = *out;
	uint64_t carry = 0;
	for (; end - at >= 64; at += 64) {
		struct block block = read_block(at, carry);
		__m256i text[2] = {
			translate(block.half[0], block.escaped),
			translate(block.half[1], block.escaped >> 32)};
#pragma GCC unroll 8
		for (int i = 0; i < 64; i += 8) {
			const void *eight = (const char *)text + i;
			const void *shuffle =
				closing_shuffles[block.escapes >> i & 0xFF];
			int dropped = __builtin_popcountll(
				_bzhi_u64(block.escapes, i));
			_mm_storel_epi64(
				(void *)(to + i - dropped),
				_mm_shuffle_epi8(_mm_loadl_epi64(eight),
						 _mm_loadl_epi64(shuffle)));
		}
		if (block.stops) {
			int stop = stop_offset(&block), kept = MAXIMUM(stop, 0);
			*out = to + kept -
			       __builtin_popcountll(
				       _bzhi_u64(block.escapes, kept));
			return at + stop;
		}
		to += 64 - __builtin_popcountll(block.escapes);
		carry = block.escapes >> 63;
	}
	*out = to;
	return at - carry;
}

/* For each set of eight bytes to escape, the shuffle that adds backslashes. */
static uint8_t opening_shuffles[256][16];

static void make_opening_shuffles(void)
{
	for (unsigned escaped = 0; escaped < 256; escaped++)
		for (uint8_t from = 0, to = 0; from < 8; from++) {
			if (escaped >> from & 1)
				opening_shuffles[escaped][to++] = 8;
			opening_shuffles[escaped][to++] = from;
		}
}

/* `eight` holds the text in its low half, and backslashes in its high half. */
AVX2_FUNCTION static inline char *open_up(char *to, __m128i eight,
					  uint8_t escaped)
{
	const void *shuffle = opening_shuffles[escaped];
	_mm_storeu_si128((void *)to,
			 _mm_shuffle_epi8(eight, _mm_loadu_si128(shuffle)));
	return to + 8 + __builtin_popcount(escaped);
}

AVX2_FUNCTION static const char *escape_common_avx2(const char *at,
						    const char *end, char **out)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	pthread_once(&once, make_opening_shuffles);
	const __m256i slashes = _mm256_set1_epi8('\\');
	char *to = *out;
	for (; end - at > 32; at += 32) {
		__m256i bytes = _mm256_loadu_si256((const void *)at);
		__m256i next = _mm256_loadu_si256((const void *)(at + 1));
		__m256i common = _mm256_cmpeq_epi8(
			look_up("\1 \"      \t\n \\\r  ", bytes), bytes);
		__m256i high_control =
			_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8((char)0xC2)) &
			_mm256_cmpgt_epi8(_mm256_set1_epi8((char)0xA0), next);
		if (_mm256_movemask_epi8(
			    _mm256_andnot_si256(common, is_control(bytes)) |
			    high_control |
			    _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(0x7F))))
			break;
		uint32_t escaped = (uint32_t)_mm256_movemask_epi8(common);
		bytes = _mm256_blendv_epi8(
			bytes, look_up("  \"      tn \\r  ", bytes), common);
		__m256i even = _mm256_unpacklo_epi64(bytes, slashes);
		__m256i odd = _mm256_unpackhi_epi64(bytes, slashes);
		to = open_up(to, _mm256_castsi256_si128(even), escaped);
		to = open_up(to, _mm256_castsi256_si128(odd), escaped >> 8);
		to = open_up(to, _mm256_extracti128_si256(even, 1),
			     escaped >> 16);
		to = open_up(to, _mm256_extracti128_si256(odd, 1),
			     escaped >> 24);
	}
	*out = to;
	return at;
}

static inline bool use_avx2(const char *at, const char *end)
{
	return end - at >= 64 && avx2_allowed && simd_has_avx2();
}
#endif

/* Moves to the next quote, backslash or control character, or to the end. */
static inline const char *skip_plain(const char *at, const char *end)
{
	for (; end - at >= 16; at += 16) {
		bytes16 bytes = simd_load(at);
		unsigned stops = simd_mask((bytes == '"') | (bytes == '\\') |
					   (bytes < ' '));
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
#ifdef AVX2_FUNCTION
		if (use_avx2(at, end) && *at != '\\')
			at = skip_common_avx2(at, end);
#endif
	}
	*error = "a string is not closed";
	return NULL;
}

/* Decodes the escape at `at`. One that is not valid stays as it is. */
static const char *unescape_one(const char *at, const char *end, char **to)
{
	if (end - at >= 2 && ESCAPE_MEANINGS[(unsigned char)at[1]]) {
		*(*to)++ = ESCAPE_MEANINGS[(unsigned char)at[1]];
		return at + 2;
	}
	int32_t character = unicode_escape(at, end);
	if (character < 0) {
		*(*to)++ = *at;
		return at + 1;
	}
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

void json_add_unescaped(struct buffer *out, span escaped)
{
	const char *at = escaped.data, *end = span_end(escaped);
	char *to = buffer_reserve(out, escaped.size);
	while (at != end) {
		if (*at == '\\') {
			at = unescape_one(at, end, &to);
			continue;
		}
		*to++ = *at++;
#ifdef AVX2_FUNCTION
		if (use_avx2(at, end)) {
			at = unescape_common_avx2(at, end, &to);
			continue;
		}
#endif
		const char *stop = skip_plain(at, end);
		to = mempcpy(to, at, (size_t)(stop - at));
		at = stop;
	}
	out->size = (size_t)(to - out->data);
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
#ifdef AVX2_FUNCTION
		if (use_avx2(at, end))
			at = escape_common_avx2(at, end, &to);
#endif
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

void json_add_string(struct buffer *out, span text)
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
