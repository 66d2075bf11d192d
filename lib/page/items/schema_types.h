/* The types of schema.org, and which is a kind of which: schema_types.txt. */
#ifndef WASH_SCHEMA_TYPES_H
#define WASH_SCHEMA_TYPES_H

#include "core/span.h"

struct schema_type {
	char name[39];
	uint8_t size;
	uint16_t parents[4]; /* places in the table, plus one; 0 is none */
};

#define SCHEMA_SLOT_COUNT 4096

/* Where the search for a name starts, whatever its case. */
static inline size_t schema_first_slot(span name)
{
	uint32_t hash = 0;
	for (size_t i = 0; i < name.size; i++)
		hash = hash * 31 + (name.data[i] | 0x20);
	return hash % SCHEMA_SLOT_COUNT;
}

/* A type's or a property's name without "https://schema.org/" or "schema:". */
span schema_short_name(span name);

/* Takes a short name, in any case. NULL if there is no such type. */
const struct schema_type *schema_type_find(span name);

/* Whether a type has this name, or is a kind of that type at any depth. */
bool schema_type_is_a(const struct schema_type *type, span name);

#endif
