/* When a record's story came out, and when it was first seen. */
#ifndef WASH_DATING_H
#define WASH_DATING_H

#include "core/record/record.h"
#include "text/date/date.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

/* Any may be zero. A date that a record gives in the future is left out. */
struct dating {
	struct date published, seen, modified;
};

/* What the record says about how to read 03/04/2025. */
struct date_context dating_context(struct record *record);

/* Reads a field's JSON as a date: a string, or a Unix time. Zero for none. */
struct date dating_read(span value, struct record *record);

struct dating dating_of(struct record *record);

/* Just `seen`. */
struct date dating_first_seen(struct record *record);

/* When this version of the record was fetched or stored; zero if unknown. */
struct date dating_of_version(struct record *record);

/* Keeps the first dates, so a later record never moves an entry. */
void dating_merge(struct dating *dating, struct dating other);

static inline struct date dating_date(struct dating dating)
{
	return dating.published.precision ? dating.published : dating.seen;
}

/* The date of its last change, if that is later. */
struct date dating_updated(struct dating dating);

/* The second that places an entry among others, even if it has only a day. */
int64_t dating_rank(struct dating dating);

/* For comparing: the first second, and for no date the least number. */
static inline int64_t dating_seconds(struct date date)
{
	return date.precision ? date_to_unix(date) : INT64_MIN;
}

#endif
