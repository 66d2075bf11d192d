/* A stable sort by 32-bit keys, several times faster than qsort. */
#ifndef WASH_RADIX_SORT_H
#define WASH_RADIX_SORT_H

#include <stdint.h>

#include "core/memory.h"

struct keyed {
	uint32_t key, value;
};

typedef VECTOR(struct keyed) keyed_list;

/* The least key comes first. The items may move, as the list needs room. */
void radix_sort(keyed_list *list);

#endif
