/*
 * Which links belong to one row of a run, and which to several. Only the first
 * kind shows that a row is a version of a stored one. Zero is empty.
 */
#ifndef WASH_ROW_LINKS_H
#define WASH_ROW_LINKS_H

#include "core/hashset.h"

struct row_links {
	struct hashset rows, links, shared;
};

/* Takes hashes. `row` is the same only for repeats of the row. */
static inline void row_links_add(struct row_links *links, uint64_t row,
				 uint64_t link)
{
	if (hashset_add(&links->rows, row + link) &&
	    !hashset_add(&links->links, link))
		hashset_add(&links->shared, link);
}

static inline bool row_links_is_shared(const struct row_links *links,
				       uint64_t link)
{
	return hashset_has(&links->shared, link);
}

static inline bool row_links_has(const struct row_links *links, uint64_t link)
{
	return hashset_has(&links->links, link);
}

static inline bool row_links_has_row(const struct row_links *links,
				     uint64_t row, uint64_t link)
{
	return hashset_has(&links->rows, row + link);
}

static inline void row_links_free(struct row_links *links)
{
	hashset_free(&links->rows);
	hashset_free(&links->links);
	hashset_free(&links->shared);
}

#endif
