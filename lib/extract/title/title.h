/* A page's title, the element that shows it, and the name of its site. */
#ifndef WASH_TITLE_H
#define WASH_TITLE_H

#include "page/page.h"

/* Zero is empty; reuse one. Its spans last until the page's next load. */
struct title {
	span text;        /* without the site's name; or absent */
	span site;        /* or absent */
	node_id headline; /* the element that shows the title, or 0 */
	struct title_search *search;
};

void title_find(struct title *title, struct page *page);

/*
 * After title_find: makes an element's `content` or text the title. Returns
 * false if it has none, or one that is too long.
 */
bool title_take(struct title *title, struct page *page, node_id element);

void title_free(struct title *title);

#endif
