#include "core/hashset.h"

#include "core/memory.h"

static uint64_t *slot_for(const struct hashset *set, uint64_t hash)
{
	for (size_t i = hash;; i++) {
		uint64_t *slot = &set->slots[i & (set->slot_count - 1)];
		if (!*slot || *slot == hash)
			return slot;
	}
}

void hashset_reserve(struct hashset *set, size_t count)
{
	if (count * 4 <= set->slot_count * 3)
		return;
	struct hashset old = *set;
	for (set->slot_count = 1024; count * 4 > set->slot_count * 3;)
		set->slot_count *= 2;
	set->slots = xcalloc_slots(set->slot_count, sizeof *set->slots);
	for (size_t i = 0; i < old.slot_count; i++)
		if (old.slots[i])
			*slot_for(set, old.slots[i]) = old.slots[i];
	free(old.slots);
}

bool hashset_has(const struct hashset *set, uint64_t hash)
{
	return set->count && *slot_for(set, MAXIMUM(hash, 1));
}

bool hashset_add(struct hashset *set, uint64_t hash)
{
	if (set->count * 4 >= set->slot_count * 3)
		hashset_reserve(set, set->count + 1);
	hash = MAXIMUM(hash, 1);
	uint64_t *slot = slot_for(set, hash);
	if (*slot)
		return false;
	*slot = hash;
	set->count++;
	return true;
}

void hashset_prefetch(const struct hashset *set, uint64_t hash)
{
	if (set->count)
		__builtin_prefetch(&set->slots[hash & (set->slot_count - 1)]);
}

void hashset_free(struct hashset *set)
{
	free(set->slots);
	*set = (struct hashset){0};
}
