#ifndef WASH_DURATION_H
#define WASH_DURATION_H

#include <stdint.h>

#include "core/span.h"

/* Reads "500ms", "1.5s", "5m" or bare milliseconds. Returns NULL, or why not.
 */
const char *duration_parse(span text, int64_t *milliseconds);

#endif
