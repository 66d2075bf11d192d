#ifndef WASH_HASH_H
#define WASH_HASH_H

#include <stdint.h>

#include "core/span.h"

/* XXH3: the same on every run and machine, so it may be stored. */
uint64_t hash_span(span bytes);

#endif
