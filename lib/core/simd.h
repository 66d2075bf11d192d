/*
 * Sixteen bytes at a time, in the compiler's portable vectors: SSE2 on x86-64
 * and NEON on arm64, which every such machine has.
 */
#ifndef WASH_SIMD_H
#define WASH_SIMD_H

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef unsigned char bytes16 __attribute__((vector_size(16)));
/* What comparing bytes16 gives: all ones in the bytes where it holds. */
typedef __typeof__((bytes16){0} == 0) flags16;

static inline bytes16 simd_load(const char *from)
{
	bytes16 bytes;
	memcpy(&bytes, from, sizeof bytes);
	return bytes;
}

/* Up to eight bytes as a number, with the first one lowest. */
static inline uint64_t simd_load_number(const char *from, size_t size)
{
	uint64_t number = 0;
	memcpy(&number, from, size);
	return le64toh(number);
}

/*
 * Loads at most `size` bytes, and fills up with `filler`. Overlapping loads of
 * fixed sizes are several times as fast as a copy through memory.
 */
static inline bytes16 simd_load_partial(const char *from, size_t size,
					char filler)
{
	if (size >= 16)
		return simd_load(from);
	uint64_t low = 0, high = 0;
	if (size > 8) {
		low = simd_load_number(from, 8);
		high = simd_load_number(from + size - 8, 8) >> 8 * (16 - size);
	} else if (size >= 4) {
		low = simd_load_number(from, 4) |
		      simd_load_number(from + size - 4, 4) << 8 * (size - 4);
	} else if (size) {
		low = simd_load_number(from, 1) |
		      simd_load_number(from + size / 2, 1) << 8 * (size / 2) |
		      simd_load_number(from + size - 1, 1) << 8 * (size - 1);
	}
	typedef uint64_t halves __attribute__((vector_size(16)));
	const bytes16 places = {0, 1, 2,  3,  4,  5,  6,  7,
				8, 9, 10, 11, 12, 13, 14, 15};
	return (bytes16)(halves){htole64(low), htole64(high)} |
	       ((bytes16)(places >= (unsigned char)size) &
		(unsigned char)filler);
}

/* Flags HTML's white space. */
static inline flags16 simd_spaces(bytes16 bytes)
{
	return (bytes == ' ') | ((bytes - '\t' < 5) & (bytes != '\v'));
}

/* Bit N is set if byte N is flagged. */
static inline unsigned simd_mask(flags16 flags)
{
#ifdef __SSE2__
	return (unsigned)_mm_movemask_epi8((__m128i)flags);
#else
	/* The product gathers one bit of each byte in the top byte. */
	const uint64_t tops = 0x8080808080808080, gather = 0x0002040810204081;
	uint64_t halves[2];
	memcpy(halves, &flags, sizeof halves);
	return (unsigned)((halves[0] & tops) * gather >> 56 |
			  (halves[1] & tops) * gather >> 56 << 8);
#endif
}

/* Wider code is compiled under these attributes, and chosen at run time. */
#ifdef __x86_64__
#define AVX2_FUNCTION __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define AVX512_FUNCTION                                                        \
	__attribute__((target("avx2,bmi,bmi2,popcnt,avx512bw,avx512vbmi2")))
#endif

enum simd_width { SIMD_PLAIN, SIMD_AVX2, SIMD_AVX512 };

/* Tests lower it, to compare each width with the plain code. */
__attribute__((weak)) enum simd_width simd_widest_allowed = SIMD_AVX512;

static inline bool simd_has(enum simd_width width)
{
#ifdef __x86_64__
	/* Processors with VBMI2 no longer slow down for the widest vectors. */
	return width <= simd_widest_allowed &&
	       (width == SIMD_AVX512 ? __builtin_cpu_supports("avx512vbmi2")
				     : __builtin_cpu_supports("avx2") &&
					       __builtin_cpu_supports("bmi2"));
#else
	return !width;
#endif
}

#endif
