/* The licence that a page declares for itself, and not for one of its pictures.
 */
#ifndef WASH_LICENSE_H
#define WASH_LICENSE_H

#include "page/page.h"

/* Its URL, or else its name; or absent. Lasts until the page's next load. */
span license_find(struct page *page);

#endif
