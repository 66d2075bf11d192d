/* A set of 64-bit hashes, in a fraction of a table's memory. Zero is empty. */
#ifndef WASH_HASHSET_H
#define WASH_HASHSET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct hashset {
	uint64_t *slots; /* 0 is free */
	size_t count, slot_count;
};

bool hashset_has(const struct hashset *set, uint64_t hash);

/* Makes room for this many in all, which is cheaper than growing to it. */
void hashset_reserve(struct hashset *set, size_t count);

/* Returns whether the hash is new. */
bool hashset_add(struct hashset *set, uint64_t hash);

/* As hashmap_prefetch. */
void hashset_prefetch(const struct hashset *set, uint64_t hash);
void hashset_free(struct hashset *set);

#endif
