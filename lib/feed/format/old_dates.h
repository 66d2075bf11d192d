/* The dates of the entries in a feed that wash-feed wrote before. */
#ifndef WASH_OLD_DATES_H
#define WASH_OLD_DATES_H

#include "core/table.h"
#include "text/date/date.h"

/* Zero is empty. */
struct old_dates {
	bool is_read;
	struct table seconds; /* by id */
};

/* Zero if the file or the entry is not there. `path` may be NULL. */
struct date old_dates_find(struct old_dates *dates, const char *path, span id);
void old_dates_free(struct old_dates *dates);

#endif
