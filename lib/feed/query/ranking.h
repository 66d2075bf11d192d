/* Puts records in order, knowing only their keys and where they are stored. */
#ifndef WASH_RANKING_H
#define WASH_RANKING_H

#include "feed/query/dating.h"

struct ranking_pick {
	uint64_t order; /* later records have greater ones */
	uint64_t place; /* where it is stored */
	uint64_t group; /* picks of a group come out together, as one */
	struct dating dating;
	uint32_t variant; /* which of the things stored there is meant */
	span key;
};

/* A run of picks, in the order that they were added. */
struct rank {
	const struct ranking_pick *picks;
	size_t count;
	span key;
	int64_t date, seen;
};

/* Set `limit` and `folds`, and leave the rest zero. */
struct ranking {
	size_t limit;
	/* As in a feed: by group, and newest first among equal keys. */
	bool folds;
	VECTOR(struct ranking_pick) picks;
	VECTOR(struct rank) ranks;
	struct arena keys;
	bool has_open_keys; /* then nothing is known to be past the limit */
	span worst; /* a later key that is no better is past the limit */
};

/* Copies the key. Returns false if the pick can never be within the limit. */
bool ranking_add(struct ranking *ranking, struct ranking_pick pick);

/* Fills `ranks`, up to the limit. */
void ranking_finish(struct ranking *ranking);
void ranking_free(struct ranking *ranking);

#endif
