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

struct gathered {
	struct piece piece;
	/* In `texts`, if it was saved there. */
	bool is_saved;
	uint32_t text_offset, text_size;
};

/* Zero is empty; reuse one. */
struct gathering {
	VECTOR(struct gathered) kept;
	VECTOR(bool) merged; /* for each hit */
	struct buffer texts, scratch;
};

/* A row's text is read only if the sieve needs it. */
void gather(struct gathering *gathering, const struct gather_options *options,
	    struct page *page, const hit_list *hits, bool for_rows);

/* The result lasts until the next call. */
span gathered_text(struct gathering *gathering, struct page *page,
		   const struct gathered *item);
void gathering_free(struct gathering *gathering);

#endif
