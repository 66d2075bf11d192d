/*
 * The evidence that two records are one, as hashes that are quick to look up
 * (see feed/roster.h). A clue that does not apply to the record is 0.
 */
#ifndef WASH_RECORD_CLUES_H
#define WASH_RECORD_CLUES_H

#include "feed/query/identity.h"

enum { CLUES_PROOFS = 4 };

struct clues {
	/* Of the identity, with all that may tell pages at one URL apart. */
	uint64_t exact;
	/* The same without the guid, which version 1 did not keep. */
	uint64_t exact_but_guid;

	/* For a story. A provisional one has only `page` and `headline`. */
	uint64_t page;      /* its URL, without a fragment that names no part */
	uint64_t requested; /* the same, for the URL that redirected to it */
	uint64_t title, text;
	/* Each shows alone that two stories are one, and includes `title`. */
	uint64_t proofs[CLUES_PROOFS];
	/* Its path and the link's text, if they are enough to find it by. */
	uint64_t headline;

	/* For a row or a feed's entry. `title` is its first text. */
	uint64_t link, shape;

	uint64_t guid;
	uint8_t completeness;
};

/* Call identity_of first. Any thread may call it. */
void clues_of(struct clues *clues, struct identity *identity,
	      struct record *record);

/* Just `exact`, for a record that is no story. */
uint64_t clues_exact(const struct identity *identity);

/* The hash of a string field's text; 0 if it has none. */
uint64_t clues_hash_text(struct record *record, struct field *field);

#endif
