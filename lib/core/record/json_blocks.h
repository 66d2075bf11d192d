/*
 * HTML has an escape every 25 bytes or so, and a branch for each would cost
 * more than parsing it. These functions take a JSON string many bytes at a time
 * with the common escapes in them, and return where the plain code is needed.
 */
#ifndef WASH_JSON_BLOCKS_H
#define WASH_JSON_BLOCKS_H

#include "core/simd.h"

#ifdef AVX2_FUNCTION
/* The others may be called only where this holds. */
static inline bool json_blocks_fit(const char *at, const char *end)
{
	return end - at >= 64 && simd_has(SIMD_AVX2);
}

const char *json_blocks_skip(const char *at, const char *end);

/* These move `*out` on, and may write 64 bytes past it. */
const char *json_blocks_unescape(const char *at, const char *end, char **out);
const char *json_blocks_escape(const char *at, const char *end, char **out);
#else
#define json_blocks_fit(at, end) false
#define json_blocks_skip(at, end) (at)
#define json_blocks_unescape(at, end, out) (at)
#define json_blocks_escape(at, end, out) (at)
#endif

#endif
