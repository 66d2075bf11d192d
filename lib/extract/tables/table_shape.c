#include "extract/tables/table_shape.h"

#include "extract/tables/cell_text.h"
#include "page/elements.h"

/* So many rows are enough to tell a header from them. */
enum { SAMPLE_ROWS = 12, MOST_HEADER_ROWS = 8 };

struct reading {
	struct page *page;
	const struct page_table *grid;
	struct buffer text;
};

enum content { CONTENT_NONE, CONTENT_NUMBER, CONTENT_WORDS };

/* A number may have a unit, and dates and scores count too. */
static enum content content_of(struct reading *reading,
			       const struct table_cell *cell)
{
	size_t digits = 0, letters = 0;
	reading->text.size = 0;
	if (cell)
		cell_add_text(&reading->text, reading->page, cell->node);
	for (size_t i = 0; i < reading->text.size; i++) {
		char byte = reading->text.data[i];
		digits += ascii_is_digit(byte);
		letters += ascii_is_letter(byte) || (byte & 0xC0) == 0xC0;
	}
	return !reading->text.size           ? CONTENT_NONE
	       : digits && digits >= letters ? CONTENT_NUMBER
					     : CONTENT_WORDS;
}

static bool is_header(const struct table_cell *cell)
{
	return cell && cell->is_header;
}

/* Whether all of the cell's text is in <b> or <strong>, and there is some. */
static bool is_bold(const struct reading *reading,
		    const struct table_cell *cell)
{
	const struct document *document = &reading->page->document;
	bool has_bold = false;
	html_each_descendant(id, document, cell->node) {
		const struct node *node = html_node(document, id);
		if (node->tag == TAG_TEXT && !(node->flags & NODE_BLANK))
			return false;
		has_bold |= node->tag == TAG_B || node->tag == TAG_STRONG;
		if (node->tag == TAG_B || node->tag == TAG_STRONG ||
		    node->tag == TAG_SUP)
			id = node->end - 1;
	}
	return has_bold;
}

/* One cell across the table: a title, or the heading of a group of rows. */
static bool is_band(const struct page_table *grid, size_t row)
{
	const struct table_cell *cell = page_table_cell(grid, row, 0);
	return grid->column_count > 1 &&
	       (!grid->rows[row].width ||
		(cell && cell->columns == grid->column_count));
}

/* Of the cells that start in a row. */
struct row_counts {
	size_t filled, th, bold, numbers;
};

static struct row_counts count_row(struct reading *reading, size_t row)
{
	const struct page_table *grid = reading->grid;
	struct row_counts counts = {0};
	for (size_t i = 0; row < grid->row_count && i < grid->rows[row].width;
	     i++) {
		const struct table_cell *cell = page_table_cell(grid, row, i);
		enum content content =
			cell && cell->row == row && cell->column == i
				? content_of(reading, cell)
				: CONTENT_NONE;
		if (!content)
			continue;
		counts.filled++;
		counts.th += is_header(cell);
		counts.bold += is_header(cell) || is_bold(reading, cell);
		counts.numbers += content == CONTENT_NUMBER;
	}
	return counts;
}

static bool is_in_thead(const struct reading *reading, size_t row)
{
	const struct document *document = &reading->page->document;
	node_id group = html_parent(document, reading->grid->rows[row].node);
	return html_tag(document, group) == TAG_THEAD;
}

/* Words above a column that has only numbers. */
static bool heads_numbers(struct reading *reading, size_t top)
{
	const struct page_table *grid = reading->grid;
	size_t end = MINIMUM(grid->row_count, top + SAMPLE_ROWS);
	for (size_t column = 0; column < grid->rows[top].width; column++) {
		size_t counts[CONTENT_WORDS + 1] = {0};
		for (size_t row = top + 1; row < end; row++)
			if (!is_band(grid, row))
				counts[content_of(
					reading,
					page_table_cell(grid, row, column))]++;
		if (counts[CONTENT_NUMBER] >= 2 && !counts[CONTENT_WORDS] &&
		    content_of(reading, page_table_cell(grid, top, column)))
			return true;
	}
	return false;
}

static bool is_named_header(const struct reading *reading, size_t row)
{
	return row < reading->grid->row_count &&
	       page_roles(reading->page, reading->grid->rows[row].node) &
		       ROLE(HEADER);
}

/* Whether the row is set in a way that the one under it is not. */
static bool stands_out(struct reading *reading, size_t row)
{
	struct row_counts own = count_row(reading, row);
	if (is_in_thead(reading, row) || (own.th > 1 && own.th == own.filled))
		return true;
	size_t below = row + 1;
	if (below < reading->grid->row_count && is_band(reading->grid, below))
		below++;
	struct row_counts next = count_row(reading, below);
	if (own.th && own.th == own.filled && !next.th)
		return true;
	if (own.filled > 1 && is_named_header(reading, row) &&
	    !is_named_header(reading, below))
		return true;
	/* A header with spans is followed by more of itself. */
	bool has_spans = own.filled < reading->grid->rows[row].width;
	return own.bold > 1 && 3 * own.bold >= 2 * own.filled &&
	       (3 * next.bold < 2 * next.filled || has_spans);
}

/* Whether the row divides a cell above it, or a header reaches down to it. */
static bool is_under_span(const struct page_table *grid, size_t row)
{
	for (size_t i = 0; i < grid->rows[row - 1].width; i++) {
		const struct table_cell *above =
			page_table_cell(grid, row - 1, i);
		const struct table_cell *own = page_table_cell(grid, row, i);
		if (above && own &&
		    (own == above || own->columns < above->columns))
			return true;
	}
	return false;
}

static bool continues_header(struct reading *reading, size_t row)
{
	const struct page_table *grid = reading->grid;
	if (is_band(grid, row))
		return false;
	if (is_in_thead(reading, row))
		return true;
	struct row_counts own = count_row(reading, row);
	if (own.bold < own.filled)
		return false;
	if (is_under_span(grid, row))
		return own.th == own.filled || !own.numbers;
	/* A total, or a winner, may be all <th> too. */
	return row < grid->header_rows && !own.numbers &&
	       grid->header_rows < grid->row_count;
}

static bool is_label(struct reading *reading, const struct table_cell *cell)
{
	return content_of(reading, cell) == CONTENT_WORDS &&
	       (is_header(cell) || is_bold(reading, cell) ||
		span_ends(buffer_span(&reading->text), ":"));
}

/* Whether nearly every row has a label in this column, and no label after it.
 */
static bool has_labels(struct reading *reading, size_t top, size_t column)
{
	const struct page_table *grid = reading->grid;
	size_t rows = 0, labels = 0;
	for (size_t row = top; row < grid->row_count && rows < SAMPLE_ROWS;
	     row++) {
		if (is_band(grid, row) || grid->rows[row].width <= column)
			continue;
		rows++;
		labels += is_label(reading, page_table_cell(grid, row, column));
	}
	return labels && 4 * labels >= 3 * rows;
}

static void turn_sideways(struct reading *reading, struct table_shape *shape)
{
	const struct page_table *grid = reading->grid;
	uint32_t rows = grid->row_count - shape->top;
	bool is_pairs = grid->column_count % 2 == 0 &&
			grid->column_count <= 8 && grid->column_count > 2;
	for (size_t i = 2; is_pairs && i < grid->column_count; i += 2)
		is_pairs = has_labels(reading, shape->top, i) &&
			   !has_labels(reading, shape->top, i - 1);
	shape->layout = is_pairs ? TABLE_PAIRS : TABLE_SIDEWAYS;
	shape->length = is_pairs ? rows * (grid->column_count / 2) : rows;
	shape->end_line = is_pairs ? 2 : grid->column_count;
	shape->first_header = 0;
	shape->first_line = 1;
	/* Labels may be in groups, each with a name to its left. */
	while (!is_pairs && shape->first_line + 1 < grid->column_count &&
	       is_header(
		       page_table_cell(grid, shape->top, shape->first_line)) &&
	       has_labels(reading, shape->top, shape->first_line))
		shape->first_line++;
}

/* Every column of a sideways table is read from top to bottom. */
static bool is_dense(const struct page_table *grid)
{
	return (uint64_t)grid->row_count * grid->column_count <=
	       16 * (uint64_t)grid->cell_count;
}

/* Over two columns, one cell is likelier to be the first line of their names.
 */
static bool is_title(struct reading *reading, size_t row)
{
	const struct page_table *grid = reading->grid;
	if (!is_band(grid, row))
		return !count_row(reading, row).filled;
	return grid->column_count > 2 || grid->header_rows != row + 2 ||
	       grid->header_rows == grid->row_count || is_band(grid, row + 1);
}

static void find_headers(struct reading *reading, struct table_shape *shape)
{
	const struct page_table *grid = reading->grid;
	uint32_t top = shape->top;
	bool has_header = is_band(grid, top) || stands_out(reading, top);
	if (!has_header && grid->column_count > 1 && is_dense(grid) &&
	    has_labels(reading, top, 0)) {
		turn_sideways(reading, shape);
		return;
	}
	shape->first_header = shape->first_line = top;
	if (!has_header &&
	    (count_row(reading, top).numbers || !heads_numbers(reading, top)))
		return;
	do
		shape->first_line++;
	while (shape->first_line <
		       MINIMUM(grid->row_count, top + MOST_HEADER_ROWS) &&
	       continues_header(reading, shape->first_line));
}

struct table_shape table_shape_of(struct page *page, node_id table)
{
	const struct page_table *grid = page_table_grid(page, table);
	struct reading reading = {page, grid};
	struct table_shape shape = {grid, .end_line = grid->row_count,
				    .length = grid->column_count};
	while (shape.top < grid->row_count && is_title(&reading, shape.top))
		shape.top++;
	if (shape.top < grid->row_count)
		find_headers(&reading, &shape);
	else
		shape.top = 0;
	buffer_free(&reading.text);
	return shape;
}

const struct table_cell *table_shape_cell(const struct table_shape *shape,
					  uint32_t line, uint32_t index)
{
	const struct page_table *grid = shape->grid;
	if (shape->layout == TABLE_DOWN)
		return page_table_cell(grid, line, index);
	size_t across =
		shape->layout == TABLE_PAIRS ? grid->column_count / 2 : 1;
	size_t row = shape->top + index / across;
	/* A band has no label, so it is a value only. */
	if (is_band(grid, row) && (line < shape->first_line || index % across))
		return NULL;
	return page_table_cell(grid, row, line + 2 * (index % across));
}

uint32_t table_shape_length(const struct table_shape *shape, uint32_t line)
{
	return shape->layout == TABLE_DOWN ? shape->grid->rows[line].width
					   : shape->length;
}

node_id table_shape_element(const struct table_shape *shape, uint32_t line)
{
	return shape->layout == TABLE_DOWN ? shape->grid->rows[line].node
					   : shape->grid->node;
}
