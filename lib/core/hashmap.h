/* A map from 64-bit hashes to numbers, of which 0 is none. Zero is empty. */
#ifndef WASH_HASHMAP_H
#define WASH_HASHMAP_H

#include <stddef.h>
#include <stdint.h>

struct hashmap {
	struct hashmap_slot *slots;
	size_t count, slot_count;
};

uint32_t hashmap_get(const struct hashmap *map, uint64_t hash);

/* The hash's number, to read or set. It lasts until the next call. */
uint32_t *hashmap_at(struct hashmap *map, uint64_t hash);

/* Makes room for this many in all, which is cheaper than growing to it. */
void hashmap_reserve(struct hashmap *map, size_t count);

/* Starts to load the slot, so that several look-ups wait for memory at once. */
void hashmap_prefetch(const struct hashmap *map, uint64_t hash);
void hashmap_clear(struct hashmap *map);
void hashmap_free(struct hashmap *map);

#endif
