/*
 * The step of --archive: stores what is new or has changed, and then offers
 * the archive's records to the destinations. Stories are stored as they arrive.
 * The rest wait for the input's end, which shows whose link is unique.
 */
#ifndef WASH_MERGE_H
#define WASH_MERGE_H

#include "feed/catalog.h"
#include "feed/destinations.h"
#include "feed/row_links.h"
#include "feed/store/spool.h"

/* Set `destinations` and the catalog's `plan`, and leave the rest zero. */
struct merge {
	struct destinations *destinations;
	struct catalog catalog;
	struct spool waiting;
	struct versions imported; /* the input may be another archive */
	struct row_links links;

	struct encoder encoder;
	struct record record;
	version_names names;
	roster_list replaced;
	struct buffer line, id, previous, now;
	struct buffer also; /* see core/record/subscriptions.h */
};

/* Adds a frame for merge_collect. Any thread may call it. */
void merge_encode(struct buffer *out, struct encoder *encoder,
		  struct record *record, bool has_passed);

/* Holds the lock only for the call, so that slow input blocks nobody. */
void merge_collect(struct merge *merge, span frames);

/* The archive stays locked until merge_close. */
void merge_finish(struct merge *merge);
fetch_bundle merge_fetch;
void merge_close(struct merge *merge);

#endif
