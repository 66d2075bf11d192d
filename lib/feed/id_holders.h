/*
 * Settles which of the entries that share an id keeps it: one whose id is its
 * whole key, else the first. See feed/query/identity.h. Zero is empty.
 */
#ifndef WASH_ID_HOLDERS_H
#define WASH_ID_HOLDERS_H

#include "core/hashset.h"
#include "core/table.h"

struct id_holders {
	VECTOR(uint64_t) whole;   /* ids that are whole keys */
	struct table first_keys;  /* for each of the other ids */
	struct hashset displaced; /* the keys that do not keep their id */
};

/*
 * Takes the hashes of a record's id and key. Unless `is_settled`, the order may
 * differ next time, and so not even the first keeps an id that is shared.
 */
void id_holders_add(struct id_holders *holders, uint64_t id, uint64_t key,
		    bool is_settled);

/* Completes `displaced`, once all have been added. */
void id_holders_finish(struct id_holders *holders);
void id_holders_free(struct id_holders *holders);

#endif
