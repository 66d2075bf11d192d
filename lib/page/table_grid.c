/* Places the cells of a table on a grid, as the HTML standard does. */
#include "page/table_parts.h"

/* The HTML standard's limits. */
#define COLUMN_SPAN_LIMIT 1000
#define ROW_SPAN_LIMIT 65534
/* How large spans may make a grid. */
#define SLOTS_FOR_A_CELL 16
#define SPARE_SLOTS 128
#define BYTES_IN_A_SLOT 2048 /* a larger cell counts as several */

struct layout {
	const struct document *document;
	struct page_table *table;
	VECTOR(uint32_t) free_from; /* by column: the first row not covered */
	int64_t steps_left;
};

/* Browsers read the digits that a value starts with. No digits give 1. */
static uint32_t number_of(const struct layout *layout, node_id cell,
			  const char *name, uint32_t limit)
{
	span text = span_trim(html_raw_attribute(layout->document, cell, name));
	if (layout->table->ignores_spans || !text.size ||
	    !ascii_is_digit(*text.data))
		return 1;
	return span_take_number(&text, limit);
}

/* Keeps the places under a cell for it. */
static void reserve_below(struct layout *layout, const struct table_cell *cell)
{
	size_t end = cell->column + cell->columns;
	layout->steps_left -=
		(int64_t)(end - MINIMUM(layout->free_from.count, cell->column));
	while (layout->free_from.count < end)
		vector_push(&layout->free_from, 0);
	for (size_t i = cell->column; i < end; i++)
		layout->free_from.items[i] = MAXIMUM(layout->free_from.items[i],
						     cell->row + cell->rows);
}

/* No cell reaches past `group_end`, where its <thead> or <tbody> ends. */
static void place_row(struct layout *layout, uint32_t row, uint32_t group_end)
{
	struct page_table *table = layout->table;
	uint32_t column = 0;
	const struct document *document = layout->document;
	node_id line = table->rows[row].node;
	for (node_id id = line;
	     layout->steps_left >= 0 &&
	     (id = table_next_cell(document, table, line, id));) {
		bool has_tag = tag_is_cell(html_tag(document, id));
		/* A row of roles may leave cells out, and number the others
		 * from 1. */
		uint32_t index = table->has_roles ? number_of(layout, id,
							      "aria-colindex",
							      COLUMN_SPAN_LIMIT)
						  : 0;
		column = index > column ? index - 1 : column;
		for (; column < layout->free_from.count &&
		       layout->free_from.items[column] > row;
		     column++)
			layout->steps_left--;
		uint32_t rows = number_of(layout, id,
					  has_tag ? "rowspan" : "aria-rowspan",
					  ROW_SPAN_LIMIT);
		uint32_t columns = number_of(
			layout, id, has_tag ? "colspan" : "aria-colspan",
			COLUMN_SPAN_LIMIT);
		struct table_cell cell = {
			id,
			row,
			column,
			MINIMUM(rows ? rows : group_end, group_end - row),
			MAXIMUM(columns, 1),
			table_cell_is_header(document, table, id)};
		if (cell.rows > 1)
			reserve_below(layout, &cell);
		table->cells[table->cell_count++] = cell;
		table->column_count = MAXIMUM(table->column_count, column + 1);
		column += cell.columns;
		/* So that columns cannot overflow. */
		if (column > INT32_MAX)
			layout->steps_left = -1;
	}
}

static void place_cells(struct layout *layout)
{
	const struct document *document = layout->document;
	struct page_table *table = layout->table;
	const struct table_row *rows = table->rows;
	table->cell_count = table->column_count = 0;
	for (uint32_t row = 0, end = 0; row < table->row_count; row++) {
		while (end < table->row_count &&
		       (end <= row ||
			html_parent(document, rows[end].node) ==
				html_parent(document, rows[row].node)))
			end++;
		place_row(layout, row, end);
	}
}

/* What it costs to repeat a cell in the rows below it, in slots. */
static int64_t cost_of_repeats(const struct document *document,
			       const struct table_cell *cell)
{
	int64_t size = 0;
	for (node_id id = cell->node;
	     cell->rows > 1 && id < html_end(document, cell->node); id++)
		size += html_node(document, id)->size;
	return size / BYTES_IN_A_SLOT * (cell->rows - 1);
}

/* Cuts spans off at the last column in which a cell starts. */
static void measure_rows(struct layout *layout)
{
	struct page_table *table = layout->table;
	for (size_t i = 0; i < table->row_count; i++)
		table->rows[i].width = 0;
	for (size_t i = 0; i < table->cell_count && layout->steps_left >= 0;
	     i++) {
		struct table_cell *cell = &table->cells[i];
		cell->columns = MINIMUM(cell->columns,
					table->column_count - cell->column);
		layout->steps_left -=
			(cell->rows + cost_of_repeats(layout->document, cell)) *
			cell->columns;
		for (size_t row = cell->row; row < cell->row + cell->rows;
		     row++)
			table->rows[row].width =
				MAXIMUM(table->rows[row].width,
					cell->column + cell->columns);
	}
	for (size_t i = 0; i < table->row_count; i++)
		layout->steps_left -= table->rows[i].width;
}

/* False if spans make the grid too large. */
static bool lay_out(const struct document *document, struct page_table *table,
		    size_t cell_count)
{
	/* Each slot is counted twice: for its cell, and for its row. */
	struct layout layout = {
		document, table,
		.steps_left = 2 * (int64_t)(SLOTS_FOR_A_CELL * cell_count +
					    table->row_count + SPARE_SLOTS)};
	place_cells(&layout);
	measure_rows(&layout);
	vector_free(&layout.free_from);
	return layout.steps_left >= 0;
}

/* Where cells overlap, the earlier has the place. */
static void fill_slots(struct page_table *table, struct arena *arena)
{
	size_t count = 0;
	for (size_t i = 0; i < table->row_count; i++) {
		table->rows[i].first_slot = (uint32_t)count;
		count += table->rows[i].width;
	}
	table->slots = arena_allocate_zeroed(arena, count * sizeof(uint32_t));
	for (uint32_t i = table->cell_count; i; i--) {
		const struct table_cell *cell = &table->cells[i - 1];
		for (size_t row = cell->row; row < cell->row + cell->rows;
		     row++) {
			uint32_t *slots = table->slots +
					  table->rows[row].first_slot +
					  cell->column;
			for (size_t k = 0; k < cell->columns; k++)
				slots[k] = i;
		}
	}
}

/* The corner above a column of headers is often an empty cell of data. */
static bool is_header_row(const struct document *document,
			  const struct page_table *table, node_id row)
{
	bool has_header_cell = false;
	if (html_tag(document, html_parent(document, row)) == TAG_THEAD)
		return true;
	for (node_id id = row;
	     (id = table_next_cell(document, table, row, id));) {
		if (table_cell_is_header(document, table, id))
			has_header_cell = true;
		else if (html_end(document, id) > id + 1)
			return false;
	}
	return has_header_cell;
}

void table_grid_make(struct document *document, struct page_table *table)
{
	node_id id = table->node;
	size_t cell_count = table->cell_count;
	table->rows = arena_allocate(&document->arena,
				     table->row_count * sizeof *table->rows);
	table->cells = arena_allocate(&document->arena,
				      cell_count * sizeof *table->cells);
	for (size_t i = 0; (id = table_next_row(document, table, id)); i++)
		table->rows[i].node = id;
	if (!lay_out(document, table, cell_count)) {
		table->ignores_spans = true;
		lay_out(document, table, cell_count);
	}
	fill_slots(table, &document->arena);
	while (table->header_rows < table->row_count &&
	       is_header_row(document, table,
			     table->rows[table->header_rows].node))
		table->header_rows++;
}
