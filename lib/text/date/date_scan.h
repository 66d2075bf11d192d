/* Finds the dates in free text, one after another, in linear time. */
#ifndef WASH_DATE_SCAN_H
#define WASH_DATE_SCAN_H

#include "text/date/form.h"
#include "text/date/locale.h"

/* What the words next to a date call it. */
enum date_role {
	DATE_ROLE_NONE,
	DATE_ROLE_PUBLISHED,
	DATE_ROLE_MODIFIED,
	DATE_ROLE_UNRELATED
};

/* Why something that is written like a date gives none. */
enum date_fault {
	DATE_FINE,
	DATE_IMPOSSIBLE,
	DATE_ORDER_UNSETTLED,
	DATE_MONTH_UNSETTLED, /* languages disagree on the month's name */
};

struct date_match {
	struct date date; /* zero if impossible; a guess for other faults */
	/* The date with day and month the other way round, if there is one. */
	struct date swapped;
	span text;
	enum date_role role;
	enum date_fault fault;
	enum month_place shown; /* the order, where only one is possible */
	bool month_first;       /* as `date` reads it */
	bool relative;
	bool terse;           /* would be no date outside a field for one */
	bool from_now;        /* relative, or with no year */
	bool set_off;         /* not part of a sentence */
	bool alone;           /* the text holds nothing else but a label */
	bool weekday, byline; /* are next to it */
};

#define SCAN_WINDOW 160
/* Past the window, so that looking ahead needs no test for its end. */
#define SCAN_MARGIN 32

struct date_scanner {
	span rest;
	const struct date_locale *locale;
	struct date now;
	size_t position, count;
	size_t taken; /* tokens before this belong to an earlier date */
	struct date_token tokens[SCAN_WINDOW + SCAN_MARGIN];
};

/* The text and the locale must outlast the scan. `now` may be zero. */
void date_scan_start(struct date_scanner *scanner, span text,
		     const struct date_locale *locale, struct date now);
bool date_scan_next(struct date_scanner *scanner, struct date_match *match);

/* Adds why the match's text gives no date. */
void date_explain_fault(const struct date_match *match, struct buffer *out);

/* The dates that a text most likely gives as its own. Zero where none. */
struct text_dates {
	struct date_match published, modified;
	struct date_match faulty; /* the first that gave no date */
};

void date_find_in_text(span text, const struct date_locale *locale,
		       struct date now, struct text_dates *found);

/* As date_parse, and says more. The match may have a fault. */
bool date_read_value(span text, const struct date_locale *locale,
		     struct date now, struct date_match *match);

#endif
