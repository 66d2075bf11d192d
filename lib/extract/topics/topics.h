/* The tags and the section that a page's publisher has given it. */
#ifndef WASH_TOPICS_H
#define WASH_TOPICS_H

#include "extract/title/title.h"

#define TAG_LIMIT 100

/* Zero is empty; reuse one. Its spans last until the page's next load. */
struct topics {
	VECTOR(span) tags; /* in the page's order, each once */
	span section;      /* or absent */
};

void topics_find(struct topics *topics, struct page *page,
		 const struct title *title);
void topics_free(struct topics *topics);

#endif
