/* The date in an address's path. */
#ifndef WASH_URL_DATE_H
#define WASH_URL_DATE_H

#include "text/date/locale.h"

struct link_date {
	struct date date; /* a day or a month; zero if there is none */
	/* Only the start of a longer number, or a year of two digits. */
	bool doubtful;
	bool in_slug; /* among words, so it may be the date of the topic */
};

/* The start of the path, after its first slash; perhaps absent. */
span date_link_path(span url);

struct link_date date_of_link(span url, const struct date_locale *locale);

#endif
