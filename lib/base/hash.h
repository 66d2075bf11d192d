#ifndef WASH_BASE_HASH_H
#define WASH_BASE_HASH_H

#include <stdint.h>

#include "base/span.h"

/* XXH3: the same on every run and machine, so it may be stored. */
uint64_t hash_span(span bytes);

#endif
