/* --keep: the columns of the row that led to a page. */
#ifndef WASH_KEPT_COLUMNS_H
#define WASH_KEPT_COLUMNS_H

#include "core/record/record.h"
#include "core/table.h"

/* Zero keeps nothing; reuse one. */
struct kept_columns {
	struct record columns, joined;
	struct table places; /* from a name to its index in `columns` */
};

/*
 * Takes them from the page's record, whose values they borrow. `writers` are
 * those whose own names the columns must stay clear of.
 */
void kept_columns_read(struct kept_columns *kept, struct record *input,
		       unsigned writers);

/* Puts them before the row's own, whose values win unless they are empty. */
void kept_columns_join(struct kept_columns *kept, struct record *row);
void kept_columns_free(struct kept_columns *kept);

#endif
