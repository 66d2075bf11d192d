/*
 * Without --archive, records go straight to the destinations, but for two
 * kinds that wait for the input's end. An archive's line may have a newer
 * version further on, and a story that is not whole may yet come whole.
 */
#ifndef WASH_HOLDBACK_H
#define WASH_HOLDBACK_H

#include "feed/destinations.h"
#include "feed/store/spool.h"
#include "feed/store/versions.h"

/* Set `destinations`, and leave the rest zero. */
struct holdback {
	struct destinations *destinations;
	struct spool bundles, packets;
	struct versions versions;
	VECTOR(uint64_t) incomplete[STORY_WHOLE]; /* places in `packets` */
	version_names names;
};

/*
 * Adds the packet that holdback_take takes, if one is needed. Any thread may
 * call it. Returns NULL, or why a destination cannot have the record.
 */
const char *holdback_pack(const struct holdback *holdback,
			  struct encoder *encoder, struct record *record,
			  bool has_passed, struct buffer *out);
void holdback_take(struct holdback *holdback, span packets);

/* Offers all that has waited. */
void holdback_release(struct holdback *holdback);
fetch_bundle holdback_fetch;
void holdback_free(struct holdback *holdback);

#endif
