/* What every unit test includes. */
#ifndef WASH_TESTS_UNIT_H
#define WASH_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/span.h"

/* cmocka 2 renamed it. */
#ifndef assert_uint_in_range
#define assert_uint_in_range assert_in_range
#endif

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_span(got, wanted)                                               \
	do {                                                                   \
		span got_ = (got);                                             \
		if (!got_.data || !span_is(got_, wanted))                      \
			fail_msg("wanted \"%s\", got \"%.*s\"", wanted,        \
				 SPAN_FORMAT(got_));                           \
	} while (0)

/* A number below `bound`, the same on every run from the same seed. */
static inline uint32_t random_below(uint64_t *seed, uint32_t bound)
{
	*seed = *seed * 6364136223846793005ULL + 1442695040888963407ULL;
	return (uint32_t)((*seed >> 32) * bound >> 32);
}

#endif
