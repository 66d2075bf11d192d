/*
 * Items put aside until the input ends: in memory while they are few, then in a
 * nameless file in $TMPDIR. Zero is empty. Exits if that file fails.
 */
#ifndef WASH_SPOOL_H
#define WASH_SPOOL_H

#include "feed/store/window.h"

struct spool {
	struct window file;
	uint64_t filed;
	struct buffer recent;
};

/* The place of the next item to be added. The first item's is 0. */
static inline uint64_t spool_end(const struct spool *spool)
{
	return spool->filed + spool->recent.size;
}

void spool_add(struct spool *spool, span item);

/* The item, until the next call. Moves `place` on to the one after it. */
span spool_read(struct spool *spool, uint64_t *place);
void spool_free(struct spool *spool);

#endif
