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
	float score; /* what ranks it */
};

/*
 * The list of this rank, from 0 for the best, or an empty one past the last. A
 * list whose text a better one covers has no rank.
 */
struct repeat page_repeat(struct page *page, size_t rank);

/* For page_free. Takes NULL too. */
void repeats_free(struct repeats *repeats);

#endif
