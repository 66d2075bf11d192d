/* Tables of data, row by row on their grid. */
#include "extract/outline/walk.h"
#include "page/cell_label.h"
#include "page/code.h"
#include "page/elements.h"
#include "page/tables.h"
#include "page/texts.h"
#include "web/html/text.h"

static bool is_row_kept(struct walk *walk, const struct page_table *table,
			size_t row)
{
	node_id id = table->rows[row].node;
	if (!walk_drops(walk, id))
		return true;
	/* A row of only icons and menus has no text by which to be kept. */
	const struct page_text *text = page_text_from(walk->page, id);
	for (; text->node < html_end(walk->document, id); text++) {
		node_id holder = html_parent(walk->document, text->node);
		if (html_tag(walk->document, holder) != TAG_OPTION &&
		    !(page_element(walk->page, holder)->hiding & HIDING_UNSEEN))
			return false;
	}
	return walk->body && walk->body->blocks.count &&
	       !(page_element(walk->page, id)->own_hiding & HIDING_UNSEEN);
}

/* How many kept rows a cell spans from this one on; 0 if it was written above.
 */
static uint16_t rows_to_write(struct walk *walk, const struct page_table *table,
			      const struct table_cell *cell, size_t row)
{
	uint16_t count = 0;
	for (size_t above = row; above-- > cell->row;)
		if (is_row_kept(walk, table, above))
			return 0;
	for (; row < cell->row + cell->rows; row++)
		count += is_row_kept(walk, table, row);
	return count;
}

/* In a cell with no text, a tick or an icon gives its label. */
static void visit_cell(struct walk *walk, node_id cell)
{
	struct builder *builder = &walk->builder;
	size_t text_size = builder->outline->text.size,
	       image = walk->next_image;
	walk_visit(walk, cell);
	if (builder->outline->text.size != text_size ||
	    walk->next_image != image)
		return;
	span label = page_cell_label(walk->page, cell);
	if (label.size)
		builder_add(builder, builder_piece(builder, PIECE_TEXT, label));
}

static void visit_row(struct walk *walk, const struct page_table *table,
		      size_t row)
{
	struct builder *builder = &walk->builder;
	builder_enter(builder, (struct piece){PIECE_ROW});
	for (uint32_t column = 0; column < table->rows[row].width; column++) {
		const struct table_cell *cell =
			page_table_cell(table, row, column);
		if (!cell ||
		    (column && cell == page_table_cell(table, row, column - 1)))
			continue;
		struct piece piece = {
			cell->is_header ? PIECE_HEAD_CELL : PIECE_CELL,
			.rows = rows_to_write(walk, table, cell, row),
			.column = column,
			.number = cell->column + cell->columns - column};
		if (!piece.rows)
			continue;
		builder_enter(builder, piece);
		builder_open(builder);
		visit_cell(walk, cell->node);
		builder_leave(builder, piece.kind);
	}
	builder_leave(builder, PIECE_ROW);
}

/* A cell is written on one line, which code cannot be. */
static bool holds_code(struct walk *walk, node_id table)
{
	html_each_descendant(id, walk->document, table)
		if (page_is_code_block(walk->page, id))
			return true;
	return false;
}

static size_t count_texts(struct page *page, node_id id)
{
	return (size_t)(page_text_from(page, html_end(&page->document, id)) -
			page_text_from(page, id));
}

/* A table of ARIA roles may hold anything between its cells. */
static bool has_loose_text(struct page *page, node_id id)
{
	const struct page_table *table = page_table_grid(page, id);
	size_t count = 0;
	for (size_t i = 0; i < table->cell_count; i++)
		count += count_texts(page, table->cells[i].node);
	return count < count_texts(page, id);
}

void walk_table(struct walk *walk, node_id id)
{
	struct builder *builder = &walk->builder;
	const struct page_table *table = page_table(walk->page, id);
	if ((walk->body && body_verdict(walk->body, id) != VERDICT_KEPT) ||
	    builder->containers.count + 1 >= OUTLINE_DEPTH_LIMIT ||
	    !table->is_data || table->has_nested || holds_code(walk, id) ||
	    (table->has_roles && has_loose_text(walk->page, id))) {
		walk_passage(walk, id, builder->passage);
		return;
	}
	html_each_child(child, walk->document, id)
		if (html_tag(walk->document, child) == TAG_CAPTION)
			walk_visit(walk, child);
	builder_enter(builder, (struct piece){PIECE_TABLE});
	table = page_table_grid(walk->page, id);
	for (size_t row = 0; row < table->row_count; row++)
		if (is_row_kept(walk, table, row))
			visit_row(walk, table, row);
	builder_leave(builder, PIECE_TABLE);
}
