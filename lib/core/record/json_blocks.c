#include "core/record/json_blocks.h"

#ifdef AVX2_FUNCTION
#include <immintrin.h>
#include <pthread.h>

#include "core/memory.h"

/* By a byte's low four bits: the common escapes, and what they stand for. */
#define ESCAPE_LETTERS "  r t       \\ n/"
#define ESCAPE_MEANINGS "  \r \t       \\ \n/"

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
	return _mm256_cmpeq_epi8(look_up(ESCAPE_LETTERS, bytes), bytes) &
	       _mm256_cmpgt_epi8(bytes, _mm256_set1_epi8(' '));
}

AVX2_FUNCTION static inline __m256i is_control(__m256i bytes)
{
	return _mm256_cmpeq_epi8(_mm256_min_epu8(bytes, _mm256_set1_epi8(0x1F)),
				 bytes);
}

/* `carry` is 1 if the block before ended in the middle of an escape. */
static inline void find_escapes(struct block *block, uint64_t slashes,
				uint64_t quotes, uint64_t letters,
				uint64_t carry)
{
	/* In a run of backslashes, every other one begins an escape. Adding a
	 * run's first bit clears the run, which sorts runs by their parity. */
	const uint64_t even = 0x5555555555555555;
	/* Seldom so, and as a branch it lets blocks overlap in the processor.
	 */
	if (__builtin_expect_with_probability(slashes & carry, 0, 1))
		slashes--;
	uint64_t firsts = slashes & ~(slashes << 1);
	uint64_t odd_runs = slashes & (slashes + (firsts & even));
	block->escapes = slashes & (even ^ odd_runs);
	block->escaped = block->escapes << 1 | carry;
	block->stops = (quotes & ~block->escaped) |
		       (block->escaped & ~(quotes | letters));
}

AVX2_FUNCTION static inline __attribute__((always_inline)) struct block
read_block(const char *at, uint64_t carry)
{
	struct block block = {{_mm256_loadu_si256((const __m256i *)at),
			       _mm256_loadu_si256((const __m256i *)at + 1)}};
	find_escapes(&block, bits_equal(&block, '\\'), bits_equal(&block, '"'),
		     bits_of(is_common_escape(block.half[0]),
			     is_common_escape(block.half[1])),
		     carry);
	block.stops |=
		bits_of(is_control(block.half[0]), is_control(block.half[1]));
	return block;
}

/* Where in the block the plain code takes over: -1 is an escape carried in. */
static inline int stop_offset(const struct block *block)
{
	int stop = __builtin_ctzll(block->stops);
	return stop - (int)(block->escaped >> stop & 1);
}

/* How many bytes the block gives before that. */
AVX2_FUNCTION static inline int size_before_stop(const struct block *block)
{
	int size = MAXIMUM(stop_offset(block), 0);
	return size - __builtin_popcountll(_bzhi_u64(block->escapes, size));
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
	return _mm256_blendv_epi8(bytes, look_up(ESCAPE_MEANINGS, bytes),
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
			*out = to + size_before_stop(&block);
			return at + stop_offset(&block);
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

AVX2_FUNCTION const char *json_blocks_escape(const char *at, const char *end,
					     char **out)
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

AVX512_FUNCTION static inline __m512i look_up_512(const char *table,
						  __m512i bytes)
{
	__m128i entries = _mm_loadu_si128((const __m128i *)table);
	return _mm512_shuffle_epi8(_mm512_broadcast_i32x4(entries), bytes);
}

/* With no `out`, it only skips. */
AVX512_FUNCTION static inline __attribute__((always_inline)) const char *
pass_512(const char *at, const char *end, char **out)
{
	char *to = out ? *out : NULL;
	uint64_t carry = 0;
	for (; end - at >= 64; at += 64) {
		__m512i bytes = _mm512_loadu_si512(at);
		uint64_t letters = _mm512_mask_cmpeq_epi8_mask(
			_mm512_cmpgt_epi8_mask(bytes, _mm512_set1_epi8(' ')),
			look_up_512(ESCAPE_LETTERS, bytes), bytes);
		struct block block;
		find_escapes(
			&block,
			_mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8('\\')),
			_mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8('"')),
			letters, carry);
		block.stops |=
			_mm512_cmplt_epu8_mask(bytes, _mm512_set1_epi8(' '));
		if (out) {
			bytes = _mm512_mask_blend_epi8(
				block.escaped & letters, bytes,
				look_up_512(ESCAPE_MEANINGS, bytes));
			_mm512_storeu_si512(to, _mm512_maskz_compress_epi8(
							~block.escapes, bytes));
		}
		if (block.stops) {
			if (out)
				*out = to + size_before_stop(&block);
			return at + stop_offset(&block);
		}
		if (out)
			to += 64 - __builtin_popcountll(block.escapes);
		carry = block.escapes >> 63;
	}
	if (out)
		*out = to;
	return at - carry;
}

AVX512_FUNCTION static const char *skip_512(const char *at, const char *end)
{
	return pass_512(at, end, NULL);
}

AVX512_FUNCTION __attribute__((nonnull)) static const char *
unescape_512(const char *at, const char *end, char **out)
{
	return pass_512(at, end, out);
}

const char *json_blocks_skip(const char *at, const char *end)
{
	return (simd_has(SIMD_AVX512) ? skip_512 : skip_common_avx2)(at, end);
}

const char *json_blocks_unescape(const char *at, const char *end, char **out)
{
	return (simd_has(SIMD_AVX512) ? unescape_512
				      : unescape_common_avx2)(at, end, out);
}
#endif
