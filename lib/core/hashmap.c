#include "core/hashmap.h"

#include "core/memory.h"

/* Two halves need no padding. A free slot is zero. */
struct hashmap_slot {
	uint32_t low, high, number;
};

static struct hashmap_slot *slot_for(const struct hashmap *map, uint32_t low,
				     uint32_t high)
{
	for (size_t i = low;; i++) {
		struct hashmap_slot *slot =
			&map->slots[i & (map->slot_count - 1)];
		if (!slot->high || (slot->low == low && slot->high == high))
			return slot;
	}
}

static uint32_t high_half(uint64_t hash)
{
	return MAXIMUM((uint32_t)(hash >> 32), 1);
}

void hashmap_reserve(struct hashmap *map, size_t count)
{
	if (count * 4 <= map->slot_count * 3)
		return;
	struct hashmap old = *map;
	for (map->slot_count = 256; count * 4 > map->slot_count * 3;)
		map->slot_count *= 2;
	map->slots = xcalloc_slots(map->slot_count, sizeof *map->slots);
	for (size_t i = 0; i < old.slot_count; i++) {
		struct hashmap_slot slot = old.slots[i];
		if (slot.high)
			*slot_for(map, slot.low, slot.high) = slot;
	}
	free(old.slots);
}

uint32_t hashmap_get(const struct hashmap *map, uint64_t hash)
{
	return map->count
		       ? slot_for(map, (uint32_t)hash, high_half(hash))->number
		       : 0;
}

uint32_t *hashmap_at(struct hashmap *map, uint64_t hash)
{
	if (map->count * 4 >= map->slot_count * 3)
		hashmap_reserve(map, map->count + 1);
	struct hashmap_slot *slot =
		slot_for(map, (uint32_t)hash, high_half(hash));
	map->count += !slot->high;
	slot->low = (uint32_t)hash;
	slot->high = high_half(hash);
	return &slot->number;
}

void hashmap_prefetch(const struct hashmap *map, uint64_t hash)
{
	if (map->count)
		__builtin_prefetch(&map->slots[hash & (map->slot_count - 1)]);
}

void hashmap_clear(struct hashmap *map)
{
	/* One large use must not slow all that follow. */
	if (map->count * 16 <= map->slot_count)
		hashmap_free(map);
	else
		memset(map->slots, 0, map->slot_count * sizeof *map->slots);
	map->count = 0;
}

void hashmap_free(struct hashmap *map)
{
	free(map->slots);
	*map = (struct hashmap){0};
}
