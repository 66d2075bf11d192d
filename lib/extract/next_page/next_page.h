/* The next page of an article, a thread or a listing. */
#ifndef WASH_NEXT_PAGE_H
#define WASH_NEXT_PAGE_H

#include "page/page.h"

/*
 * Its URL, resolved and without a fragment, or absent. It is on the page's own
 * site, and is never the next story. It lasts until the page's next load.
 */
span next_page_find(struct page *page);

#endif
