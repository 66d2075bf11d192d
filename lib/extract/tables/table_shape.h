/* Which cells of a table are its headers, and which way its records run. */
#ifndef WASH_TABLE_SHAPE_H
#define WASH_TABLE_SHAPE_H

#include "page/tables.h"

enum table_layout {
	TABLE_DOWN,     /* a record is a row */
	TABLE_SIDEWAYS, /* a record is a column */
	TABLE_PAIRS,    /* one record: label, value, label, value */
};

/*
 * A line is a row of the grid, or a column if the table runs sideways. Its
 * cells are counted along it. Pairs are two lines: the labels and the values.
 */
struct table_shape {
	const struct page_table *grid;
	enum table_layout layout;
	uint32_t top; /* the first row under the titles */
	/* The headers come first, if there are any, and then the records. */
	uint32_t first_header, first_line, end_line;
	uint32_t length; /* of the longest line */
};

struct table_shape table_shape_of(struct page *page, node_id table);

/* NULL for a gap. */
const struct table_cell *table_shape_cell(const struct table_shape *shape,
					  uint32_t line, uint32_t index);

/* The line has no cell from this index on. */
uint32_t table_shape_length(const struct table_shape *shape, uint32_t line);

/* The smallest element that holds a line. */
node_id table_shape_element(const struct table_shape *shape, uint32_t line);

#endif
