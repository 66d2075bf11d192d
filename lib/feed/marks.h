/* What a run must know of a record in order to keep it and place it. */
#ifndef WASH_FEED_MARKS_H
#define WASH_FEED_MARKS_H

#include "feed/feed.h"
#include "query/dating.h"
#include "query/sketch.h"

/* Only what the plan calls for is set. */
struct marks {
	uint64_t identity;
	uint64_t entry; /* the same for all the records of a feed's entry */
	struct dating dating;
	bool has_link;
	bool has_sort_field;
	bool has_sketch;
	struct sketch sketch;
};

/* Also adds the record's sort key to `key`. */
struct marks marks_of(const struct feed_plan *plan, struct encoder *encoder,
		      struct record *record, struct buffer *key);

/* Whether what archive_skim reads is enough for marks_of. */
bool marks_need_only_skimming(const struct feed_plan *plan);

#endif
