/* The limits that wash(5) states. Input past them is refused. */
#ifndef WASH_LIMITS_H
#define WASH_LIMITS_H

#include <stddef.h>

#define MEGABYTE ((size_t)1 << 20)
#define PAGE_SIZE_LIMIT (64 * MEGABYTE)
#define PAGE_ELEMENT_LIMIT 4000000
#define RECORD_SIZE_LIMIT (256 * MEGABYTE)
#define JSON_DEPTH_LIMIT 512

#endif
