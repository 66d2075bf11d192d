/*
 * The id of a record's entry. Entries that differ may have the same one, as
 * version 1 gave it: one keeps it, and the others take their spare ids. All of
 * these follow identity_find_link.
 */
#ifndef WASH_ENTRY_ID_H
#define WASH_ENTRY_ID_H

#include "feed/query/identity.h"

void entry_id_add(struct buffer *out, struct identity *identity,
		  struct record *record);

/* False where it is plain that no spare id is needed. */
static inline bool entry_id_may_be_shared(const struct identity *identity)
{
	return !identity->clean_link.size || identity->role == ROLE_OF_STORY ||
	       identity->part.size || identity->guid.size ||
	       identity->chosen.size;
}

void entry_id_add_spare(struct buffer *out, struct identity *identity,
			struct record *record);

/* The same in two steps, as the second is slow and few entries need it. */
void entry_id_draft_spare(struct buffer *out, struct identity *identity,
			  struct record *record);
span entry_id_finish_spare(span draft, struct arena *arena);

/* Records with the same `entry` are merged. It is mostly the same as `id`. */
struct entry_hashes {
	uint64_t id, entry;
};

/* For a record with no link, call identity_of first. */
struct entry_hashes entry_id_hashes(struct identity *identity,
				    struct record *record);

#endif
