/* A page's tables: whether each holds data, and its cells on a grid. */
#ifndef WASH_TABLES_H
#define WASH_TABLES_H

#include "page/page.h"

/* Rows and columns count from 0. */
struct table_cell {
	node_id node;
	uint32_t row, column;   /* of its top left corner */
	uint32_t rows, columns; /* that it spans, inside the grid */
	bool is_header;         /* a <th>, or one by its role */
};

struct table_row {
	node_id node;
	uint32_t first_slot, width; /* it has no cell past its width */
};

/* Lasts until the page's next load. */
struct page_table {
	node_id node;
	bool has_roles; /* it is no <table>, and ARIA roles mark its parts */
	/* Its rows and columns mean something; otherwise it lays out a page. */
	bool is_data;
	/* A cell holds a table, so it cannot be put on one line. */
	bool has_nested;
	uint32_t row_count, cell_count;

	/* Only page_table_grid sets the rest. */
	struct table_row *rows; /* in the page's order */
	struct table_cell *cells;
	uint32_t *slots; /* a cell's index plus one, or 0 */
	uint32_t column_count;
	uint32_t header_rows; /* at the top: in <thead>, or all of <th> */
	/* Spans would make the grid too large, so each counts as 1. */
	bool ignores_spans;
};

/* A <table>, or another element that ARIA roles make one, with rows. */
bool page_is_table(struct page *page, node_id id);

/* These take such an element. */
const struct page_table *page_table(struct page *page, node_id table);
const struct page_table *page_table_grid(struct page *page, node_id table);

/* The cell that covers a place of the grid, or NULL for a gap. */
static inline const struct table_cell *
page_table_cell(const struct page_table *table, size_t row, size_t column)
{
	const struct table_row *line = &table->rows[row];
	uint32_t slot = column < line->width
				? table->slots[line->first_slot + column]
				: 0;
	return slot ? &table->cells[slot - 1] : NULL;
}

#endif
