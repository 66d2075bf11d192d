#ifndef WASH_ARTICLE_ADDRESS_H
#define WASH_ARTICLE_ADDRESS_H

#include "page/page.h"

/*
 * A decoded address of the page, resolved, if it is safe to hand to a reader:
 * on the web, or relative where the page's own is unknown; for a link, also
 * mailto: and tel:. Otherwise absent.
 */
span address_of_link(struct page *page, span reference);
span address_of_file(struct page *page, span reference);

#endif
