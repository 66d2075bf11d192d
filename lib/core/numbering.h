/* Numbers distinct hashes from 0, in order of appearance. Zero is empty. */
#ifndef WASH_NUMBERING_H
#define WASH_NUMBERING_H

#include <stdint.h>
#include <string.h>

#include "core/memory.h"

struct numbered {
	uint32_t check, number;
};

struct numbering {
	VECTOR(struct numbered) slots;
	uint32_t count;
	int shift;
};

static inline void numbering_reset(struct numbering *numbering, size_t expected)
{
	int bits = 65 - __builtin_clzll(expected | 15);

	numbering->slots.count = (size_t)1 << bits;
	vector_reserve(&numbering->slots, numbering->slots.count);
	memset(numbering->slots.items, 0,
	       numbering->slots.count * sizeof(struct numbered));
	numbering->count = 0;
	numbering->shift = 64 - bits;
}

/* Where slots are crowded a hash gets a new number, so time stays linear. */
static inline uint32_t numbering_of(struct numbering *numbering, uint64_t hash)
{
	uint32_t check = (uint32_t)(hash >> 8) | 1;
	size_t home = hash >> numbering->shift;

	for (size_t i = home; i < home + 16; i++) {
		struct numbered *slot =
			&numbering->slots
				 .items[i & (numbering->slots.count - 1)];

		if (slot->check == check)
			return slot->number;
		if (!slot->check) {
			*slot = (struct numbered){check, numbering->count};
			break;
		}
	}
	return numbering->count++;
}

#endif
