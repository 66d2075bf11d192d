/* What a run must know of a record in order to keep it and place it. */
#ifndef WASH_RECORD_KEYS_H
#define WASH_RECORD_KEYS_H

#include "feed/feed.h"
#include "feed/query/dating.h"
#include "text/words/sketch.h"

/* Only what the plan calls for is set. */
struct record_keys {
	uint64_t identity;
	uint64_t id;    /* differs from `identity` only if it may be shared */
	uint64_t entry; /* the same for all the records of a feed's entry */
	struct dating dating;
	bool has_link;
	bool has_sort_field;
	bool has_sketch;
	struct sketch sketch;
};

/* Also adds the record's sort key to `key`. With --output-dir, a frame with the
 * name of its file comes first. */
struct record_keys record_keys_of(const struct feed_plan *plan,
				  struct encoder *encoder,
				  struct record *record, struct buffer *key);

/* Whether what archive_skim reads is enough for record_keys_of. */
bool record_keys_need_only_skimming(const struct feed_plan *plan);

#endif
