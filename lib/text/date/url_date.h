/* The date in a URL's path. */
#ifndef WASH_URL_DATE_H
#define WASH_URL_DATE_H

#include "text/date/locale.h"

struct link_date {
	struct date date; /* a day or a month; zero if none can be read */
	/* Only the start of a longer number, or a year of two digits. */
	bool doubtful;
	bool in_slug; /* among words, so it may be the date of the topic */
	/*
	 * What looks like a day or a month even if it cannot be read, as
	 * 03/04/05 cannot; and where that is. Only date_of_path sets `text`.
	 */
	enum date_precision shape;
	span text;
};

/* The start of the path, after its first slash; perhaps absent. */
span date_link_path(span url);

/* Months may be named in any language, but the locale's comes first. */
struct link_date date_of_link(span url, const struct date_locale *locale);

/* The same for a decoded path. */
struct link_date date_of_path(span path, const struct date_locale *locale);

#endif
