/* Who wrote an article. */
#ifndef WASH_AUTHOR_H
#define WASH_AUTHOR_H

#include "extract/body/body.h"

/* Zero is empty; reuse one. */
struct authors {
	struct buffer names; /* parted by ", " */
	struct buffer scratch;
};

/* Returns the names, which last until the next call, or absent. */
span authors_find(struct authors *authors, struct page *page,
		  const struct title *title, const struct body *body);
void authors_free(struct authors *authors);

#endif
