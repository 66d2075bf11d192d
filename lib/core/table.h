/* A hash table from strings to numbers, in order of insertion. Zero is empty.
 */
#ifndef WASH_TABLE_H
#define WASH_TABLE_H

#include <stdint.h>

#include "core/arena.h"
#include "core/memory.h"

struct table_entry {
	span key; /* the table's own copy, terminated */
	uint64_t hash;
	size_t value;
};

struct table {
	VECTOR(struct table_entry) entries;
	uint32_t *slots; /* an entry's index plus one; 0 is free */
	size_t slot_count;
	struct arena keys;
};

/* Returns NULL for a missing key. Entries move when the table grows. */
struct table_entry *table_find(const struct table *table, span key);

/* Returns the key's entry, which is made with the value 0 if it is new. */
struct table_entry *table_add(struct table *table, span key);

/* The same for a key of another table, which must outlast its use here. */
struct table_entry *table_borrow(struct table *table,
				 const struct table_entry *other);

/* Empties the table for reuse, in time proportional to its entries. */
void table_clear(struct table *table);
void table_free(struct table *table);

#endif
