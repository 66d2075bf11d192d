/* What every libFuzzer target includes. Its samples are in samples/NAME/. */
#ifndef WASH_TESTS_FUZZ_H
#define WASH_TESTS_FUZZ_H

#include <stdint.h>
#include <stdlib.h>

#include "core/span.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds)
{
	if (!holds)
		abort();
}

#endif
