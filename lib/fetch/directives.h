/* What a page, or the head of its answer, tells a client to do. */
#ifndef WASH_DIRECTIVES_H
#define WASH_DIRECTIVES_H

#include "page/restrictions.h"

/* As page_restrictions, for the X-Robots-Tag and TDM-Reservation headers. */
unsigned directives_head_restrictions(span head, span names);

/* The target of a Refresh value that has no delay, as written; or absent. */
span directives_refresh_target(span value);

/* A quick look at the start of a page, to save most from being parsed. */
bool directives_may_refresh(span html);

/* The target of the page's own immediate refresh; or absent. */
span directives_page_refresh(struct page *page);

#endif
