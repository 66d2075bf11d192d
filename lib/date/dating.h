/* Gives a record its `published` and `modified`, from whatever it holds. */
#ifndef WASH_DATE_DATING_H
#define WASH_DATE_DATING_H

#include "date/page.h"
#include "date/zone.h"
#include "page/title.h"

/* Zero is the default. */
struct dating_options {
	span language;   /* in place of the record's or the page's */
	struct date now; /* in place of `visited` or the clock */
	const struct date_zone *zone;
	bool explain;
};

/* One thread's work. Zero is empty; reuse one. */
struct dating {
	struct page_dates dates; /* the last record's, from any source */
	/* A field of the last record that holds something other than a date. */
	const char *unread_field;
	struct buffer reason;
	struct page page;
	struct metadata metadata;
	struct title title;
};

/* Returns NULL, or why the record's page cannot be read. */
const char *dating_run(struct dating *dating, struct record *record,
		       const struct dating_options *options);
void dating_free(struct dating *dating);

#endif
