/* From hits to the pieces that become records: merged, filtered and limited. */
#ifndef WASH_NUGGET_GATHER_H
#define WASH_NUGGET_GATHER_H

#include "nugget/piece.h"
#include "nugget/sieve.h"

struct gather_options {
	bool contract_adjacent;
	bool keeps_wordless; /* something other than text was asked for */
	struct sieve sieve;
	size_t limit;
};

/* Whether a term is in this part of `texts`. */
struct verdict {
	size_t start, end;
	bool found;
};

/* Zero is empty; reuse one. */
struct gathering {
	VECTOR(struct gathered) kept;
	struct page *page;
	const hit_list *hits;
	VECTOR(struct hit_state) states; /* for each hit */
	struct verdict last_search;
	struct buffer texts, scratch, keys;
	struct arena spare;
};

/* The hits must last while the result is read. */
void gather(struct gathering *gathering, const struct gather_options *options,
	    struct page *page, const hit_list *hits, bool for_rows);
void gathering_free(struct gathering *gathering);

/* These take an index below `kept.count`. A text lasts until the next call. */
struct piece gathered_piece(const struct gathering *gathering, size_t index);
span gathered_text(struct gathering *gathering, size_t index);

/*
 * What the page decodes or resolves between these two calls is forgotten at the
 * second. A long address that many pieces share would otherwise fill the
 * memory.
 */
void gathering_enter(struct gathering *gathering);
void gathering_leave(struct gathering *gathering);

#endif
