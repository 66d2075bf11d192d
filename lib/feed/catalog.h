/*
 * What an archive holds: each record's newest version, and what it is found
 * and ranked by. The file is read once. Most stories are only skimmed: they get
 * their keys and hints, and enter the maps when a search leads to them.
 * Records are numbered as in store/versions.h.
 */
#ifndef WASH_CATALOG_H
#define WASH_CATALOG_H

#include "core/hashset.h"
#include "feed/record_keys.h"
#include "feed/store/archive.h"
#include "feed/store/unreported.h"
#include "feed/store/versions.h"
#include "feed/story_hints.h"

struct catalog_item {
	span keys;                   /* see record_keys_pack */
	uint32_t lines;              /* one for each version */
	uint32_t same_link;          /* the row before it with its link */
	uint32_t title, guid, shape; /* of a row's clues */
	bool is_story, is_skimmed;
	bool is_new, has_arrived; /* in this run */
	span previous;            /* if this run changed it */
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
	/* What a killed run stored, and so never reported. */
	VECTOR(struct catalog_leftover) leftovers;
	struct versions versions;
	VECTOR(struct catalog_item) items;
	struct story_hints hints; /* of the skimmed stories */
	struct roster roster;
	struct hashmap row_by_link, holder_by_id;
	struct hashset damaged; /* the places of lines that were reported */
	struct arena arena;

	struct encoder encoder;
	struct record record; /* the line last read */
	version_names names;
	struct buffer scratch;
	/* For reading skimmed stories whole, which may interrupt any other
	 * work. */
	struct {
		roster_list numbers;
		struct record record;
		struct identity identity;
		version_names names;
	} skimmed;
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

/* Makes room for this many rows with links, stored and new together. */
void catalog_expect_rows(struct catalog *catalog, size_t count);

/* Starts to load what finding and adding such a record will need. */
void catalog_prefetch(const struct catalog *catalog, const struct clues *clues);

/* Readies the roster for a search for this story, after identity_find_link. */
void catalog_prepare_search(struct catalog *catalog, struct identity *identity,
			    struct record *record);

/* The record that has a version's name, or an entry's id; 0 for none. */
uint32_t catalog_find_name(struct catalog *catalog, uint64_t name);
uint32_t catalog_find_holder(struct catalog *catalog, uint64_t id);

/* Frees what only finding and appending need. */
void catalog_end_searches(struct catalog *catalog);

/* Reads the newest version into `record`. Reports a damaged line, once. */
bool catalog_read(struct catalog *catalog, uint32_t number);
void catalog_report(struct catalog *catalog, uint32_t number,
		    const char *fault);
void catalog_free(struct catalog *catalog);

#endif
