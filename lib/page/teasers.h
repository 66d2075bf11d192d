/* Whether a node belongs to the advertisement of another page. */
#ifndef WASH_TEASERS_H
#define WASH_TEASERS_H

#include "page/page.h"

/*
 * The small box around the node that holds a link with another page's title,
 * and is one of a list or is named as a teaser; or 0. No box around `headline`
 * is one.
 */
node_id page_teaser_around(struct page *page, node_id id, node_id headline);

/* How many links with another page's title lie from `start` up to `end`. */
size_t page_count_title_links(struct page *page, node_id start, node_id end);

#endif
