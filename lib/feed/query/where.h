/*
 * A test of a record: FIELD, !FIELD, or FIELD, an operator and a value. Of
 * several fields, separated by commas, any may make it hold.
 */
#ifndef WASH_WHERE_H
#define WASH_WHERE_H

#include "feed/query/field_path.h"

struct where;

enum where_result {
	WHERE_FAILS,
	WHERE_HOLDS,
	WHERE_GAVE_UP, /* the pattern is too costly on this record */
};

/* Returns NULL for a bad test, and adds the cause to `error`. */
struct where *where_compile(span source, struct buffer *error);
void where_free(struct where *where);

/* Any thread may call it, with a `scratch` of its own. */
enum where_result where_test(const struct where *where, struct record *record,
			     value_list *scratch);

/* In place of where_test, for a record that has failed another test. */
void where_note_fields(const struct where *where, struct record *record,
		       value_list *scratch);

/*
 * At the end: if the test never held, a field of it that no record had and that
 * is none of wash's, which is likely a typo. Otherwise absent.
 */
span where_unknown_field(const struct where *where);

/* Says how many values the test could not read, if any. Call it at the end. */
void where_report_unreadable(const struct where *where);

#endif
