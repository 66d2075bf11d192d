/*
 * What an archive holds: each record's newest version, and what it is found
 * and ranked by. The file is read once, and most stories are only skimmed until
 * an arrival may be one of them. Records are numbered as in store/versions.h.
 */
#ifndef WASH_CATALOG_H
#define WASH_CATALOG_H

#include "core/hashset.h"
#include "feed/record_keys.h"
#include "feed/roster.h"
#include "feed/store/archive.h"
#include "feed/store/unreported.h"
#include "feed/store/versions.h"

struct catalog_item {
	span keys;                   /* see record_keys_pack */
	uint32_t lines;              /* one for each version */
	uint32_t same_link;          /* the row before it with its link */
	uint32_t title, guid, shape; /* of a row's clues */
	bool is_story;
	bool is_new, has_arrived; /* in this run */
	span previous;            /* if this run changed it */
};

/* A story that was only skimmed. These are parts of hashes. */
struct catalog_hint {
	uint32_t number, link, title, link_text;
};

struct catalog_leftover {
	uint32_t number;
	uint64_t earlier_place; /* or VERSION_GONE */
};

/* Set `plan`, and leave the rest zero. */
struct catalog {
	const struct feed_plan *plan;
	struct archive archive;
	struct unreported unreported; /* with --new */
	/* The records that a killed run stored, each with its version before.
	 */
	VECTOR(struct catalog_leftover) leftovers;
	struct versions versions;
	VECTOR(struct catalog_item) items;
	VECTOR(struct catalog_hint) hints;
	size_t searches; /* of the hints */
	struct roster roster;
	struct hashmap row_by_link, holder_by_id;
	struct hashset damaged; /* the places of lines that were reported */
	struct arena arena;

	struct encoder encoder;
	struct record record; /* the line last read */
	version_names names;
	struct buffer scratch;
};

static inline struct catalog_item *catalog_item(struct catalog *catalog,
						uint32_t number)
{
	return &catalog->items.items[number - 1];
}

static inline bool catalog_is_gone(const struct catalog *catalog,
				   uint32_t number)
{
	return versions_place(&catalog->versions, number) == VERSION_GONE;
}

/* Locks the archive, and reads what has been added since the last time. */
void catalog_lock(struct catalog *catalog);

/*
 * Appends the record, and returns its number. It follows archive_order_fields
 * and then identity_of. `clues` may be NULL, if they are not known yet.
 */
uint32_t catalog_append(struct catalog *catalog, struct encoder *encoder,
			struct record *record, const struct clues *clues);

/* Starts to load what finding and adding such a record will need. */
void catalog_prefetch(const struct catalog *catalog, const struct clues *clues);

/* Readies the roster for a search for this story, after identity_of. */
void catalog_prepare_search(struct catalog *catalog, struct identity *identity,
			    struct record *record);

/* Reads the newest version into `record`. Reports a damaged line, once. */
bool catalog_read(struct catalog *catalog, uint32_t number);
void catalog_report(struct catalog *catalog, uint32_t number,
		    const char *fault);
void catalog_free(struct catalog *catalog);

#endif
