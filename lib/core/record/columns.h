/*
 * A row's columns may have any names and values. Where one could be taken for
 * something of wash's, the list `wash_columns` names it.
 */
#ifndef WASH_COLUMNS_H
#define WASH_COLUMNS_H

#include "core/record/claim.h"

#define RECORD_COLUMNS "wash_columns"

/*
 * For a row that has just been made. Lists the columns that would make it pass
 * for another kind of record, or be left out of its identity.
 */
void columns_list_misleading(struct record *row);

/*
 * For wash-fetch, before it moves any field aside. Lists those that only look
 * as if it had: the user's own `type_` or `link_text`.
 */
void columns_list_unmoved(struct record *record);

/* Undoes those moves, among the fields that were taken from `page`. */
void columns_restore_names(struct record *columns, struct record *page);

/*
 * Whether a column that a page has named needs `_` after its name, because the
 * page must not choose what wash trusts.
 */
static inline bool columns_reserve(span name)
{
	return span_is(name, "source") || field_is_bookkeeping(name);
}

#endif
