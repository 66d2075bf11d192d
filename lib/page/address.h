#ifndef WASH_ADDRESS_H
#define WASH_ADDRESS_H

#include "page/page.h"

enum address_use { ADDRESS_OF_FILE, ADDRESS_OF_LINK };

/*
 * A URL as the page wrote it, decoded and resolved, if it is safe to hand
 * to a reader: on the web, or relative where the page's own is unknown; for a
 * link, also mailto: and tel:. Otherwise absent.
 */
span address_resolve(struct page *page, span written, enum address_use use);

#endif
