/* From hits to the excerpts that become records: merged, filtered and limited.
 */
#ifndef WASH_GATHER_H
#define WASH_GATHER_H

#include "scrape/excerpt.h"
#include "scrape/text_filter.h"

struct gather_options {
	bool contract_adjacent;
	bool keeps_wordless; /* something other than text was asked for */
	struct text_filter filter;
	size_t limit;
};

/* Whether a term is in this part of `texts`. */
struct gather_search {
	size_t start, end;
	bool found;
};

/* Zero is empty; reuse one. */
struct gathering {
	VECTOR(struct gathered) kept;
	struct page *page;
	const hit_list *hits;
	VECTOR(struct hit_state) states; /* for each hit */
	struct gather_search last_search;
	size_t found_to; /* in `texts`: the end of those that hold a term */
	struct buffer texts, scratch, keys;
	struct arena spare;
};

/* The hits must last while the result is read. */
void gather(struct gathering *gathering, const struct gather_options *options,
	    struct page *page, const hit_list *hits, bool for_rows);
void gathering_free(struct gathering *gathering);

/* These take an index below `kept.count`. A text lasts until the next call. */
struct excerpt gathered_excerpt(const struct gathering *gathering,
				size_t index);
span gathered_text(struct gathering *gathering, size_t index);

/* As excerpt_swap_arena; the second also empties the spare arena. */
void gathering_enter(struct gathering *gathering);
void gathering_leave(struct gathering *gathering);

#endif
