/*
 * The rows and cells of a table, for tables.c and table_grid.c. Those of a
 * <table> are known by their tags, and those of any other by their ARIA roles.
 */
#ifndef WASH_TABLE_PARTS_H
#define WASH_TABLE_PARTS_H

#include "page/tables.h"

/* Whether its `role` makes an element a table. */
bool table_has_role(const struct document *document, node_id id);

/* Whether its `role` says that a <table> only lays out the page. */
bool table_is_presentation(const struct document *document, node_id id);

/* Whether an element inside the table starts another. */
bool table_is_nested(const struct document *document,
		     const struct page_table *table, node_id id);

/* The row after `id`, which is a row or the table itself; or 0. */
node_id table_next_row(const struct document *document,
		       const struct page_table *table, node_id id);

/* The cell after `id`, which is a cell or the row itself; or 0. */
node_id table_next_cell(const struct document *document,
			const struct page_table *table, node_id row,
			node_id id);
bool table_cell_is_header(const struct document *document,
			  const struct page_table *table, node_id cell);

/* Sets what only page_table_grid gives, in a table that has rows. */
void table_grid_make(struct document *document, struct page_table *table);

#endif
