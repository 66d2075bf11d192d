/* A date with only the precision and zone that its source gave. */
#ifndef WASH_DATE_H
#define WASH_DATE_H

#include <stdint.h>

#include "core/buffer.h"

enum date_precision {
	DATE_NONE,
	DATE_YEAR,
	DATE_MONTH,
	DATE_DAY,
	DATE_MINUTE,
	DATE_SECOND,
};

/* Gregorian. Zero is "no date". Parts below the precision are at their least.
 */
struct date {
	int16_t year;
	uint8_t month, day, hour, minute, second;
	uint8_t precision; /* enum date_precision */
	bool zoned;        /* only ever with a time of day */
	int16_t offset;    /* minutes east of UTC */
};

/* What helps to read a date. Zero knows nothing. */
struct date_context {
	span language; /* "en-GB", "pt_BR": settles 03/04/2025 and IST */
	span url;      /* its domain settles what the language leaves open */
	struct date
		now; /* without it, "2 days ago" and "March 4" are no dates */
};

/*
 * Reads a value that is meant to be a date, such as a feed's, a header's, an
 * option's or a field's: ISO 8601, RFC 822, a Unix time, or free text in any
 * known language. `context` may be NULL. On failure `*date` is zero.
 */
bool date_parse(span text, const struct date_context *context,
		struct date *date);

/* Reads ISO 8601 and nothing else, as in 2024-03 or 2024-03-12T09:30+01:00. */
bool date_parse_iso(span text, struct date *date);

/* Adds ISO 8601, to the date's own precision. */
void date_add_iso(struct buffer *out, struct date date);

/* These add a whole time, as feeds need. No zone counts as UTC. */
void date_add_rfc3339(struct buffer *out, struct date date);
void date_add_rfc822(struct buffer *out, struct date date);

/* The date's first second. No zone counts as UTC. */
int64_t date_to_unix(struct date date);

/* To the second, at `offset` minutes east of UTC; zero outside years 1-9999. */
struct date date_from_unix(int64_t seconds, int offset);

/* The clock's time, in UTC. */
struct date date_now(void);

/*
 * Orders two dates as far as both are precise, like strcmp: a day equals every
 * time on that day's own clock.
 */
int date_compare(struct date a, struct date b);

/* The date without its parts below `precision`. */
struct date date_truncate(struct date date, enum date_precision precision);

/* The day, if there is such a day in the years 1 to 9999; otherwise zero. */
struct date date_of_day(int year, int month, int day);

/* Days since 1970-01-01 of the day as written, whatever the zone. */
int64_t date_day_number(struct date date);

int date_days_in_month(int year, int month);

#endif
