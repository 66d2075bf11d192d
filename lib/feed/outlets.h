/* The end of a run: drops repeats, sorts, limits, and hands to the writers. */
#ifndef WASH_FEED_OUTLETS_H
#define WASH_FEED_OUTLETS_H

#include "feed/marks.h"
#include "query/hashset.h"
#include "query/ranking.h"

/* The output, or MongoDB. */
struct outlet {
	struct writer writer;
	bool streams; /* or else its items wait for the ranking */
	struct ranking ranking;
};

struct outlets {
	const struct feed_plan *plan;
	struct outlet each[2];
	size_t count;
	struct target *target; /* NULL if there is only MongoDB */
	struct hashset identities;
	struct sketch_index sketches;
	bool lacks_sort_field; /* true while records come and none has it */
	size_t offered;
};

void outlets_open(struct outlets *outlets, const struct feed_plan *plan);
void outlets_close(struct outlets *outlets);

/*
 * Adds a bundle: the record's item for each outlet. Any thread may call it.
 * Returns NULL, or why an outlet cannot have the record.
 */
const char *outlets_encode(const struct outlets *outlets,
			   struct encoder *encoder, struct record *record,
			   struct buffer *out);

/*
 * Takes records in order. Returns true if the record may be wanted later, from
 * `place`. With an archive, all are wanted later, and `bundle` is not used.
 */
bool outlets_offer(struct outlets *outlets, const struct marks *marks, span key,
		   span bundle, uint64_t place);

/* Whether --limit may be reached before the input ends, and whether it is. */
bool outlets_can_fill(const struct outlets *outlets);
bool outlets_are_full(const struct outlets *outlets);
void outlets_flush(struct outlets *outlets);

/* The bundle of the record at `place`, or nothing if it cannot be had. */
typedef span fetch_bundle(void *store, uint64_t place);

/* Writes the records that waited, and ends the output. */
void outlets_finish(struct outlets *outlets, fetch_bundle *fetch, void *store);

#endif
