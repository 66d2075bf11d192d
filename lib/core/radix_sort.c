#include "core/radix_sort.h"

enum { PASSES = sizeof(uint32_t), BUCKETS = UINT8_MAX + 1 };

void radix_sort(keyed_list *list)
{
	size_t count = list->count;
	if (count < 2)
		return;
	vector_reserve(list, 2 * count);
	struct keyed *from = list->items, *to = from + count;
	uint32_t starts[BUCKETS][PASSES] = {0}, sums[PASSES] = {0};
	for (size_t i = 0; i < count; i++) {
		uint32_t key = from[i].key;
		starts[(uint8_t)key][0]++;
		starts[(uint8_t)(key >> 8)][1]++;
		starts[(uint8_t)(key >> 16)][2]++;
		starts[key >> 24][3]++;
	}
	for (size_t bucket = 0; bucket < BUCKETS; bucket++) {
		for (size_t pass = 0; pass < PASSES; pass++) {
			uint32_t size = starts[bucket][pass];
			starts[bucket][pass] = sums[pass];
			sums[pass] += size;
		}
	}
	/* After an even number of passes the items are back in place. */
	for (size_t pass = 0; pass < PASSES; pass++) {
		for (size_t i = 0; i < count; i++)
			to[starts[(uint8_t)(from[i].key >> 8 * pass)][pass]++] =
				from[i];
		struct keyed *spare = from;
		from = to;
		to = spare;
	}
}
