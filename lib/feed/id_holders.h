/*
 * Settles which of the entries that share an id keeps it: one whose id is its
 * whole key, else the first. See feed/query/identity.h. Zero is empty.
 */
#ifndef WASH_ID_HOLDERS_H
#define WASH_ID_HOLDERS_H

#include "core/hashset.h"
#include "core/table.h"

struct id_holders {
	struct hashset whole;     /* ids that are whole keys */
	struct table first_keys;  /* for each of the other ids */
	struct hashset displaced; /* the keys that do not keep their id */
};

/* Takes the hashes of a record's id and key. */
void id_holders_add(struct id_holders *holders, uint64_t id, uint64_t key);
void id_holders_free(struct id_holders *holders);

#endif
