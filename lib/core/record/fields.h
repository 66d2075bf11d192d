/* The table of wash's own fields, from fields.inc. wash(5) prints it. */
#ifndef WASH_FIELDS_H
#define WASH_FIELDS_H

#include "core/span.h"

/* A command, or a part of one, that writes a group of fields. */
enum field_writer {
	BY_PAGE = 1 << 0,
	BY_FOLLOWED = 1 << 1, /* a page that was fetched for a link */
	BY_FILE = 1 << 2,
	BY_LINK = 1 << 3,
	BY_NUGGET = 1 << 4,
	BY_ROW = 1 << 5,
	BY_SUMMARY = 1 << 6,
	BY_SUGGESTION = 1 << 7,
	BY_ARTICLE = 1 << 8,
	BY_MARKDOWN = 1 << 9,
	BY_CONTENT = 1 << 10,
	BY_KEYWORDS = 1 << 11,
	BY_DATE = 1 << 12,
	BY_DATE_REASON = 1 << 13,
	BY_NEWS = 1 << 14,
	BY_ARCHIVE = 1 << 15,
	BY_ANY = 1 << 16,   /* core/record/claim.h, for any command */
	BY_ENTRY = 1 << 17, /* a link that is a feed's entry */
	BY_FAILURE = 1 << 18,
	/* What only some pages have. */
	BY_PART = 1 << 19,
	BY_TRUNCATED = 1 << 20,
	BY_JSON = 1 << 21,
	BY_ROBOTS = 1 << 22,
	BY_POST = 1 << 23, /* wash-density --posts */
	BY_SECTION = 1 << 24,
	BY_WARC = 1 << 25,
	BY_QUALITY = 1 << 26,
	BY_FINGERPRINT = 1 << 27,
};

enum field_trait {
	/* Means to a user what it means to wash, so it is read and updated. */
	FIELD_SHARED = 1 << 0,
	/* Is wash's wherever it is not a row's column. */
	FIELD_DISTINCT = 1 << 1,
	/* Is listed in a feed's entry that has no text. */
	FIELD_SHOWN = 1 << 2,
	FIELD_DATE = 1 << 3,
	/* Is left out of ids by its name. Stored ids forbid any more of these.
	 */
	FIELD_UNCOUNTED = 1 << 4,
};

enum field_id {
#define FIELD(name, writers, added_by, traits) FIELD_##name,
#include "core/record/fields.inc"
#undef FIELD
	FIELD_USERS, /* any other name; its entry in the table is zero */
	FIELD_COUNT
};

struct own_field {
	const char *name;
	unsigned writers; /* these include `added_by` */
	unsigned added_by;
	unsigned traits;
};

extern const struct own_field own_fields[FIELD_COUNT];

enum field_id field_find(span name);

static inline bool field_has(enum field_id id, unsigned traits)
{
	return own_fields[id].traits & traits;
}

/* Whether it is a note that one command leaves for the next. */
static inline bool field_is_bookkeeping(span name)
{
	return span_starts(name, "wash_") &&
	       own_fields[field_find(name)].writers & BY_ANY;
}

#endif
