/* The step of --archive: stores what is new, and offers all to the
 * destinations. */
#ifndef WASH_MERGE_H
#define WASH_MERGE_H

#include "feed/destinations.h"
#include "feed/store/archive.h"
#include "feed/store/spool.h"

/* Zero is ready for merge_collect. */
struct merge {
	/* The input waits here, so that slow input never holds the lock. */
	struct spool arrivals;
	struct hashset arrived, already_stored;
	struct hashset damaged; /* the places of lines that were reported */

	struct archive archive;
	struct destinations *destinations;
	struct encoder encoder;
	struct record record;
	struct buffer scratch;
};

/* Adds what merge_collect takes. Any thread may call it. */
void merge_encode(struct buffer *out, struct encoder *encoder,
		  struct record *record, struct date now);
void merge_collect(struct merge *merge, span arrival);

/* Reads the archive once. It stays locked until merge_close. */
void merge_run(struct merge *merge, const char *path,
	       struct destinations *destinations);
fetch_bundle merge_fetch;
void merge_close(struct merge *merge);

#endif
