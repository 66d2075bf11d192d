/* An article that a page carries only in the data that its scripts start from.
 */
#ifndef WASH_STATE_H
#define WASH_STATE_H

#include "page/page.h"

/* The spans last until the page's next load. */
struct state_article {
	span html;   /* absent if there is none */
	size_t size; /* of its text */
	span title;  /* or absent */
	/* Its title is the page's, or its slug is in the page's URL. */
	bool is_named;
};

struct state_article state_find_article(struct page *page, span page_title);

#endif
