/* Drops repeats for --unique, and gives each story of a feed one entry. */
#ifndef WASH_FOLDING_H
#define WASH_FOLDING_H

#include "feed/id_holders.h"
#include "feed/record_keys.h"
#include "feed/roster.h"

/* Zero is empty. */
struct folding {
	struct roster stories;
	struct hashset others;
	struct sketch_index sketches;
	size_t repeat_count, similar_count; /* of dropped records */
	/* For a feed. */
	VECTOR(uint64_t) entries; /* of each story */
	struct hashmap first_at_link;
	struct id_holders holders;
};

/*
 * Takes records in order. Returns false for one that is to be dropped;
 * otherwise `entry` is what it shares with the other records of its entry.
 */
bool folding_add(struct folding *folding, const struct feed_plan *plan,
		 const struct record_keys *keys, uint64_t *entry);

/* Starts to load what folding_add will need. */
void folding_prefetch(const struct folding *folding,
		      const struct record_keys *keys);
void folding_free(struct folding *folding);

#endif
