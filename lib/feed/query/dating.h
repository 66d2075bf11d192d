/* When a record's story came out, and when it was first seen. */
#ifndef WASH_DATING_H
#define WASH_DATING_H

#include "core/record/record.h"
#include "text/date/date.h"

/* Either may be zero. */
struct dating {
	struct date published, seen;
};

/* Reads JSON text as a date: a string, or a Unix time. Zero for no date. */
struct date dating_read(span value, struct arena *arena);

struct dating dating_of(struct record *record);

/* Keeps the earlier of each date, so a later record never moves an entry. */
void dating_merge(struct dating *dating, struct dating other);

static inline struct date dating_date(struct dating dating)
{
	return dating.published.precision ? dating.published : dating.seen;
}

/* For comparing: the first second, and for no date the least number. */
static inline int64_t dating_seconds(struct date date)
{
	return date.precision ? date_to_unix(date) : INT64_MIN;
}

#endif
