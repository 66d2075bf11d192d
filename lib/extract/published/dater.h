/* Gives a record its `published` and `modified`, from whatever it holds. */
#ifndef WASH_DATER_H
#define WASH_DATER_H

#include "extract/published/page_dates.h"
#include "extract/title/title.h"
#include "text/date/zone.h"

/* Zero is the default. */
struct dater_options {
	span language;   /* in place of the record's or the page's */
	struct date now; /* in place of `visited` or the clock */
	const struct date_zone *zone;
	bool explain;
};

/* One thread's work. Zero is empty; reuse one. */
struct dater {
	struct page_dates dates; /* the last record's, from any source */
	/* A field of the last record that holds something other than a date. */
	const char *unread_field;
	struct buffer reason;
	struct page page;
	struct title title;
};

/* Returns NULL, or why the record's page cannot be read. */
const char *dater_run(struct dater *dating, struct record *record,
		      const struct dater_options *options);
void dater_free(struct dater *dating);

#endif
