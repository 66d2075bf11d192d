/* The note that a browser or SingleFile leaves at the top of a saved page. */
#ifndef WASH_SAVED_PAGE_H
#define WASH_SAVED_PAGE_H

#include "core/span.h"

/* The http or https URL that the page was saved from, or absent. */
span saved_page_url(span html);

#endif
