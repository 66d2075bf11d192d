#include "page/tables.h"

#include "web/html/text.h"

/* In bytes. A cell with more text is a column of the page. */
#define CELL_SIZE_LIMIT 1500
/* The HTML standard's limits. */
#define COLUMN_SPAN_LIMIT 1000
#define ROW_SPAN_LIMIT 65534
/* How large spans may make a grid. */
#define SLOTS_FOR_A_CELL 16
#define SPARE_SLOTS 128
#define BYTES_IN_A_SLOT 2048 /* a larger cell counts as several */

/* The table's next row after the node `id`, which may be the table; or 0. */
static node_id next_row(const struct document *document, node_id table,
			node_id id)
{
	id = id == table ? id + 1 : html_end(document, id);
	while (id < html_end(document, table)) {
		enum tag tag = html_tag(document, id);
		if (tag == TAG_TR)
			return id;
		bool is_group = tag == TAG_THEAD || tag == TAG_TBODY ||
				tag == TAG_TFOOT;
		id = is_group ? id + 1 : html_end(document, id);
	}
	return 0;
}

/* What tells a table of data from one of layout. */
struct signs {
	size_t wide_rows;   /* with two cells or more */
	size_t header_rows; /* with two <th> or more */
	bool has_header_cell, has_page_part;
};

static void read_cell(const struct document *document, node_id cell,
		      struct page_table *table, struct signs *signs)
{
	size_t size = 0;
	html_each_descendant(id, document, cell) {
		const struct node *node = html_node(document, id);
		if (node->tag == TAG_TEXT && !(node->flags & NODE_BLANK))
			size += node->size;
		table->has_nested |= node->tag == TAG_TABLE;
		signs->has_page_part |=
			node->tag == TAG_TABLE || node->tag == TAG_H1;
		if (node->tag == TAG_TABLE || html_is_unseen(node))
			id = node->end - 1;
	}
	signs->has_page_part |= size > CELL_SIZE_LIMIT;
}

static void read_row(const struct document *document, node_id row,
		     struct page_table *table, struct signs *signs)
{
	size_t cells = 0, header_cells = 0;
	html_each_child(id, document, row) {
		if (!tag_is_cell(html_tag(document, id)))
			continue;
		cells++;
		header_cells += html_tag(document, id) == TAG_TH;
		read_cell(document, id, table, signs);
	}
	table->row_count++;
	table->cell_count += cells;
	signs->wide_rows += cells >= 2;
	signs->header_rows += header_cells >= 2;
	signs->has_header_cell |= header_cells;
}

static void judge(const struct document *document, struct page_table *table)
{
	struct signs signs = {0};
	node_id id = table->node;
	while ((id = next_row(document, table->node, id)))
		read_row(document, id, table, &signs);
	if (span_is_among(html_raw_attribute(document, table->node, "role"),
			  "presentation none"))
		return;
	table->is_data =
		signs.has_page_part
			? signs.header_rows && signs.wide_rows >= 2
			: signs.has_header_cell || signs.wide_rows >= 2;
}

static struct page_table *table_at(struct page *page, node_id id)
{
	struct page_facts *facts = &page->facts;
	if (facts_need(facts, FACT_TABLES)) {
		table_clear(&facts->table_numbers);
		facts->tables.count = 0;
	}
	struct table_entry *entry = table_add(
		&facts->table_numbers, (span){(const char *)&id, sizeof id});
	if (!entry->value) {
		struct page_table *table = arena_allocate_zeroed(
			&page->document.arena, sizeof *table);
		table->node = id;
		judge(&page->document, table);
		vector_push(&facts->tables, table);
		entry->value = facts->tables.count;
	}
	return facts->tables.items[entry->value - 1];
}

const struct page_table *page_table(struct page *page, node_id table)
{
	return table_at(page, table);
}

struct layout {
	const struct document *document;
	struct page_table *table;
	VECTOR(uint32_t) free_from; /* by column: the first row not covered */
	int64_t steps_left;
};

/* Browsers read the digits that a value starts with. No digits give 1. */
static uint32_t span_of_cell(const struct layout *layout, node_id cell,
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
	html_each_child(id, layout->document, table->rows[row].node) {
		if (!tag_is_cell(html_tag(layout->document, id)) ||
		    layout->steps_left < 0)
			continue;
		for (; column < layout->free_from.count &&
		       layout->free_from.items[column] > row;
		     column++)
			layout->steps_left--;
		uint32_t rows =
			span_of_cell(layout, id, "rowspan", ROW_SPAN_LIMIT);
		uint32_t columns =
			span_of_cell(layout, id, "colspan", COLUMN_SPAN_LIMIT);
		struct table_cell cell = {
			id, row, column,
			MINIMUM(rows ? rows : group_end, group_end - row),
			MAXIMUM(columns, 1)};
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

/* The corner above a column of headers is often an empty <td>. */
static bool is_header_row(const struct document *document, node_id row)
{
	bool has_header_cell = false;
	if (html_tag(document, html_parent(document, row)) == TAG_THEAD)
		return true;
	html_each_child(id, document, row) {
		if (html_tag(document, id) == TAG_TD &&
		    html_end(document, id) > id + 1)
			return false;
		has_header_cell |= html_tag(document, id) == TAG_TH;
	}
	return has_header_cell;
}

const struct page_table *page_table_grid(struct page *page, node_id id)
{
	struct document *document = &page->document;
	struct page_table *table = table_at(page, id);
	size_t cell_count = table->cell_count;
	if (table->rows || !table->row_count)
		return table;
	table->rows = arena_allocate(&document->arena,
				     table->row_count * sizeof *table->rows);
	table->cells = arena_allocate(&document->arena,
				      cell_count * sizeof *table->cells);
	for (size_t i = 0; (id = next_row(document, table->node, id)); i++)
		table->rows[i].node = id;
	if (!lay_out(document, table, cell_count)) {
		table->ignores_spans = true;
		lay_out(document, table, cell_count);
	}
	fill_slots(table, &document->arena);
	while (table->header_rows < table->row_count &&
	       is_header_row(document, table->rows[table->header_rows].node))
		table->header_rows++;
	return table;
}
