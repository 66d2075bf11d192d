/*
 * The lists in a page: groups of elements that are alike (see `path` in
 * elements.h), ranked by how much they look like its main list.
 */
#ifndef WASH_REPEATS_H
#define WASH_REPEATS_H

#include "page/page.h"

/* Lasts until the page's next load. */
struct repeat {
	const node_id *members; /* in the page's order, all of one tag */
	size_t count;
	float score;     /* what ranks it */
	bool is_covered; /* most of its text is in a better list that is not */
};

/* The list of this rank, from 0 for the best, or an empty one past the last. */
struct repeat page_repeat(struct page *page, size_t rank);

enum repeat_trait {
	REPEAT_IS_IN_MARGIN = 1 << 0, /* a menu, a sidebar, a footer */
	REPEAT_IS_PRICED = 1 << 1,
	REPEAT_HAS_TEXT = 1 << 2, /* without which nothing else is known */
};

/* What the ranking knows of an element: enum repeat_trait. */
unsigned page_repeat_traits(struct page *page, node_id id);

/* For page_free. Takes NULL too. */
void repeats_free(struct repeats *repeats);

#endif
