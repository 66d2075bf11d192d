/* What a feed that is made from a page's links needs to know of that page. */
#ifndef WASH_FRONT_PAGE_H
#define WASH_FRONT_PAGE_H

#include "page/page.h"

/* A note for wash-feed, so that it is nobody's column. */
#define FRONT_PAGE_FIELD "wash_channel"

/* Adds that field's value; nothing if it would be empty. */
void front_page_add_channel(struct buffer *out, struct page *page);

#endif
