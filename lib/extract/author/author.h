/* Who wrote an article, or a part of a page. */
#ifndef WASH_AUTHOR_H
#define WASH_AUTHOR_H

#include "extract/body/body.h"

/* Zero is empty; reuse one. */
struct authors {
	struct buffer names; /* separated by ", " */
	struct buffer scratch;
};

/* All of these return the names, which last until the next call, or absent. */
span authors_find(struct authors *authors, struct page *page,
		  const struct title *title, const struct body *body);

/* Of a post, a row or the like: the nodes from `first` up to `end`. */
span authors_of_part(struct authors *authors, struct page *page, node_id first,
		     node_id end);

/* In elements that are known to name the authors. */
span authors_of_elements(struct authors *authors, struct page *page,
			 const node_list *elements);

void authors_free(struct authors *authors);

#endif
