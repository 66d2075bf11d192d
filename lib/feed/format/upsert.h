/*
 * What the databases share: the id that a record is stored under. A new story
 * gets the UUID of its identity, and keeps it when it comes again under another
 * URL. The evidence for that is the same as in an archive. For rows, see
 * waiting_rows.h.
 */
#ifndef WASH_UPSERT_H
#define WASH_UPSERT_H

#include "core/table.h"
#include "feed/story_hints.h"

/* These follow identity_of, and add a UUID. `name` is its `id` or its `key`. */
void upsert_add_id(struct buffer *out, struct identity *identity,
		   struct record *record, span name);

/* For when another record has the id. Adds nothing if none can. */
void upsert_add_spare_id(struct buffer *out, struct identity *identity,
			 struct record *record);

/* A database's side of the work. Each function is given `database`. */
struct upsert_store {
	void *database;
	/* Calls upsert_note for all that may be stories. It is called once. */
	void (*list)(void *database);
	/* Optional: these ids are about to be read. */
	void (*prefetch)(void *database, const span *ids, size_t count);
	/* Returns false if nothing has the id. It sees this run's writes. */
	bool (*read)(void *database, span id, struct record *record);
	/* Optional: deletes a provisional story that has now come whole. */
	void (*remove)(void *database, span id);
};

/* Set `store`, and leave the rest zero. */
struct upserter {
	struct upsert_store store;
	bool has_listed;
	/*
	 * The stories' ids, in the order of their numbers. A value is whether
	 * the story has been entered in the roster.
	 */
	struct table ids;
	struct story_hints hints;
	struct roster roster;

	struct identity identity, stored_identity;
	struct record stored;
	roster_list numbers;
	value_list wanted_ids;
	struct buffer scratch;
};

/* Of the stored record, it needs only STORY_HINT_FIELDS. */
void upsert_note(struct upserter *upserter, span id, struct record *record);

/*
 * Returns the id under which the caller must now write the record, which lasts
 * until the next call. It is absent if a better version is stored already.
 */
span upsert_place(struct upserter *upserter, struct record *record, span id,
		  span spare_id);
void upserter_free(struct upserter *upserter);

#endif
