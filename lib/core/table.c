#include "core/table.h"

#include "core/hash.h"

/* Returns the slot that holds the key, or the free one where it belongs. */
static inline uint32_t *slot_for(const struct table *table, span key,
				 uint64_t hash)
{
	for (size_t i = hash;; i++) {
		uint32_t *slot = &table->slots[i & (table->slot_count - 1)];
		if (!*slot)
			return slot;
		const struct table_entry *entry =
			&table->entries.items[*slot - 1];
		if (entry->hash == hash && span_equal(entry->key, key))
			return slot;
	}
}

static void grow(struct table *table)
{
	free(table->slots);
	table->slots = NULL; /* in case the next is refused */
	table->slot_count = MAXIMUM(table->slot_count * 2, 64);
	table->slots = xcalloc_slots(table->slot_count, sizeof *table->slots);
	uint32_t number = 0;
	vector_each(entry, &table->entries)
		*slot_for(table, entry->key, entry->hash) = ++number;
}

struct table_entry *table_find(const struct table *table, span key)
{
	if (!table->entries.count)
		return NULL;
	uint32_t number = *slot_for(table, key, hash_span(key));
	return number ? &table->entries.items[number - 1] : NULL;
}

static inline struct table_entry *add(struct table *table, span key,
				      uint64_t hash, bool copies)
{
	if (table->entries.count * 2 >= table->slot_count)
		grow(table);
	uint32_t *slot = slot_for(table, key, hash);
	if (!*slot) {
		vector_push(
			&table->entries,
			(struct table_entry){
				copies ? arena_copy(&table->keys, key) : key,
				hash, 0});
		*slot = (uint32_t)table->entries.count;
	}
	return &table->entries.items[*slot - 1];
}

struct table_entry *table_add(struct table *table, span key)
{
	return add(table, key, hash_span(key), true);
}

struct table_entry *table_borrow(struct table *table,
				 const struct table_entry *other)
{
	return add(table, other->key, other->hash, false);
}

void table_clear(struct table *table)
{
	/* Each entry lies in the run of used slots that starts at its hash. */
	size_t mask = table->slot_count - 1;
	vector_each(entry, &table->entries)
		for (size_t i = entry->hash; table->slots[i & mask]; i++)
			table->slots[i & mask] = 0;
	table->entries.count = 0;
	arena_reset(&table->keys);
}

void table_free(struct table *table)
{
	vector_free(&table->entries);
	free(table->slots);
	arena_free(&table->keys);
	*table = (struct table){0};
}
