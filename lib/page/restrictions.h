/* What a page, or its HTTP header, asks robots not to do with it. */
#ifndef WASH_RESTRICTIONS_H
#define WASH_RESTRICTIONS_H

#include "page/page.h"

/* The names by which a robots tag may address wash, unless -A gives another. */
#define OWN_ROBOT_NAMES "wash wash-fetch"

/* A set has a bit for each name in restrictions.c; code tests only these. */
enum restriction {
	RESTRICTION_NOINDEX = 1 << 0,
	RESTRICTION_NOFOLLOW = 1 << 1,
	RESTRICTION_TDM = 1 << 2,
};

/* Of a list like "noindex, noai", as a robots tag or X-Robots-Tag has it. */
unsigned restrictions_of_list(span list);

/* Of the value of a tdm-reservation header or tag. */
unsigned restrictions_of_reservation(span value);

/* Of the tags for all robots, and for `names`, which spaces separate. */
unsigned page_restrictions(struct page *page, span names);

/* Those that a record's `robots` lists. */
unsigned restrictions_of_record(struct record *record);

/* Sets `robots`, unless there are none. */
void restrictions_set_field(struct record *record, unsigned restrictions);

#endif
