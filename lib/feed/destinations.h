/* The end of a run: drops repeats, sorts, limits, and hands to the writers. */
#ifndef WASH_DESTINATIONS_H
#define WASH_DESTINATIONS_H

#include "feed/folding.h"
#include "feed/output_folder.h"
#include "feed/query/ranking.h"
#include "feed/record_keys.h"

/* The output, or MongoDB. */
struct destination {
	struct writer writer;
	bool streams; /* or else its items wait for the ranking */
	struct ranking ranking;
};

struct destinations {
	const struct feed_plan *plan;
	struct destination each[2];
	size_t count;
	struct target *target; /* NULL if there is only MongoDB */
	struct output_folder folder;
	struct folding folding;
	bool lacks_sort_field; /* true while records come and none has it */
	size_t offered;
};

void destinations_open(struct destinations *destinations,
		       const struct feed_plan *plan);
void destinations_close(struct destinations *destinations);

/*
 * Adds a bundle: the record's item for each destination. Any thread may call
 * it. Returns NULL, or why a destination cannot have the record.
 */
const char *destinations_encode(const struct destinations *destinations,
				struct encoder *encoder, struct record *record,
				struct buffer *out);

/*
 * Takes records in order. Returns true if the record may be wanted later, from
 * `place`. With an archive, all are wanted later, and `bundle` is not used.
 */
bool destinations_offer(struct destinations *destinations,
			const struct record_keys *keys, span key, span bundle,
			uint64_t place);

/* Whether --limit may be reached before the input ends, and whether it is. */
bool destinations_can_fill(const struct destinations *destinations);
bool destinations_are_full(const struct destinations *destinations);
void destinations_flush(struct destinations *destinations);

/* The bundle of the record at `place`, or nothing if it cannot be had. */
typedef span fetch_bundle(void *store, uint64_t place);

/* Writes the records that waited, and ends the output; -o awaits a commit. */
void destinations_finish(struct destinations *destinations, fetch_bundle *fetch,
			 void *store);

/* After that: how many records were written, alone or folded with others. */
size_t destinations_count_written(const struct destinations *destinations);

#endif
