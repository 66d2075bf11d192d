/*
 * What kind of record is this, and which of its fields are wash's? Names alone
 * never decide, since a user may choose any. The evidence is what wash's
 * commands write together, in types and forms that a row's columns do not have.
 */
#ifndef WASH_KIND_H
#define WASH_KIND_H

#include "core/record/fields.h"
#include "core/record/record.h"

/* It holds until the record's fields are next added to or removed. */
struct record_kind {
	/*
	 * The writers that the record has been through; none for a user's own.
	 * A link counts as a row too, since it may have inherited a row's
	 * columns; a feed's also has BY_ENTRY. What is fetched for either keeps
	 * those writers.
	 */
	unsigned writers;
	struct field *named[FIELD_COUNT]; /* whoever wrote them; or NULL */
	bool is_pinned[FIELD_COUNT];      /* is named in `wash_identity` */
	bool is_listed[FIELD_COUNT]; /* is a column named in `wash_columns` */
};

void record_kind(struct record_kind *kind, struct record *record);

/* Whether the record has the field, and a row's user chose it with --field. */
bool kind_has_column(const struct record_kind *kind, enum field_id id);

/* Whether the record has the field, with the meaning that wash gives it. */
bool kind_owns(const struct record_kind *kind, enum field_id id);

/* Whether it is a column, and no command has written over it. */
static inline bool kind_has_users_column(const struct record_kind *kind,
					 enum field_id id)
{
	return kind_has_column(kind, id) && !kind_owns(kind, id);
}

/* Whether `html` holds a page, and not a nugget's markup or a row's text. */
static inline bool kind_is_page(const struct record_kind *kind)
{
	return kind->named[FIELD_html] && !(kind->writers & BY_NUGGET) &&
	       kind_owns(kind, FIELD_html);
}

/* The same, for a caller that asks nothing else. */
bool record_holds_page(struct record *record);

/* Whether it is a page's plain text: from a WET file, or wash-fetch --any. */
bool record_holds_text_of_page(struct record *record);

/* Whether wash-fetch --next reached it from an earlier page. */
bool record_is_later_page(struct record *record);

/* Whether it has BY_ENTRY: it is a feed's entry, or was fetched for one. */
bool record_is_entry(const struct record *record);

#endif
