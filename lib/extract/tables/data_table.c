#include "extract/tables/data_table.h"

#include "core/record/columns.h"
#include "core/utf8.h"
#include "extract/tables/cell_text.h"
#include "page/elements.h"

/* In bytes. Every record repeats the names. */
enum { NAME_SIZE_LIMIT = 250 };

/* Empty for a gap. A cell that spans is read once. */
static span text_of(struct data_table *table, const struct table_cell *cell)
{
	if (!cell)
		return span_of("");
	span *text = &table->texts.items[cell - table->shape.grid->cells];
	if (!text->data) {
		cell_add_text(&table->scratch, table->page, cell->node);
		*text = arena_take(&table->arena, &table->scratch);
	}
	return *text;
}

/* Joins the headers above a column, each once, in `name`. */
static void join_headers(struct data_table *table, uint32_t index)
{
	const struct table_shape *shape = &table->shape;
	struct buffer *name = &table->name;
	span last = NO_SPAN;
	name->size = 0;
	for (uint32_t line = shape->first_header; line < shape->first_line;
	     line++) {
		span text =
			text_of(table, table_shape_cell(shape, line, index));
		text = utf8_head(text, NAME_SIZE_LIMIT);
		text.size -= span_ends(text, ":");
		text = span_trim(text);
		if (!text.size || span_equal(text, last))
			continue;
		if (name->size)
			buffer_add_byte(name, ' ');
		buffer_add(name, last = text);
	}
	name->size = utf8_head(buffer_span(name), NAME_SIZE_LIMIT).size;
}

/* "Total", "Total_2", "Total_3". An entry counts the uses of its name. */
static span distinct_name(struct data_table *table, uint32_t index)
{
	struct buffer *name = &table->name;
	join_headers(table, index);
	if (!name->size)
		buffer_printf(name, "column_%u", index + 1);
	if (columns_reserve(buffer_span(name)) ||
	    span_is(buffer_span(name), DATA_TABLE_NUMBER))
		buffer_add_byte(name, '_');
	struct table_entry *entry;
	for (size_t stem = name->size;
	     (entry = table_add(&table->used_names, buffer_span(name)))
		     ->value;) {
		name->size = stem;
		entry = table_find(&table->used_names, buffer_span(name));
		buffer_printf(name, "_%zu", ++entry->value);
	}
	entry->value = 1;
	return entry->key;
}

static bool is_gone(struct data_table *table, const struct table_cell *cell)
{
	return cell &&
	       page_element(table->page, cell->node)->own_hiding & HIDING_GONE;
}

/* Some tables keep their sort keys in a column that is never shown. */
static bool is_hidden_column(struct data_table *table, uint32_t index)
{
	const struct table_shape *shape = &table->shape;
	for (uint32_t line = shape->first_header; line < shape->end_line;
	     line++)
		if (!is_gone(table, table_shape_cell(shape, line, index)))
			return false;
	return true;
}

/* Between the labels of a sideways table, a heading is no value. */
static bool is_heading(struct data_table *table, uint32_t index)
{
	const struct table_shape *shape = &table->shape;
	if (shape->layout == TABLE_DOWN || table_shape_cell(shape, 0, index))
		return false;
	const struct table_cell *cell = table_shape_cell(shape, 1, index);
	return !text_of(table, cell).size || cell->is_header;
}

void data_table_open(struct data_table *table, struct page *page, node_id node)
{
	table->node = node;
	table->page = page;
	table->shape = table_shape_of(page, node);
	table->names.count = table->texts.count = 0;
	table_clear(&table->used_names);
	arena_reset(&table->arena);
	while (table->texts.count < table->shape.grid->cell_count)
		vector_push(&table->texts, NO_SPAN);
	for (uint32_t i = 0; i < table->shape.length; i++) {
		span name = is_hidden_column(table, i) || is_heading(table, i)
				    ? NO_SPAN
				    : distinct_name(table, i);
		vector_push(&table->names, name);
	}
}

/* Long tables say their headers again, further down or at the foot. */
static bool repeats_header(struct data_table *table, uint32_t line,
			   uint32_t header)
{
	const struct table_shape *shape = &table->shape;
	uint32_t length = table_shape_length(shape, header);
	for (uint32_t i = 0; i < length; i++)
		if (!span_equal(
			    text_of(table, table_shape_cell(shape, line, i)),
			    text_of(table, table_shape_cell(shape, header, i))))
			return false;
	return length == table_shape_length(shape, line);
}

bool data_table_read(struct data_table *table, uint32_t line,
		     struct record *record)
{
	const struct table_shape *shape = &table->shape;
	bool has_text = false;
	for (uint32_t header = shape->first_header; header < shape->first_line;
	     header++)
		if (repeats_header(table, line, header))
			return false;
	for (uint32_t i = 0; i < table_shape_length(shape, line); i++) {
		span name = table->names.items[i];
		if (!name.data)
			continue;
		span text = text_of(table, table_shape_cell(shape, line, i));
		has_text |= text.size > 0;
		vector_push(&record->fields,
			    (struct field){name, NO_SPAN, text});
	}
	return has_text;
}

void data_table_free(struct data_table *table)
{
	vector_free(&table->names);
	vector_free(&table->texts);
	table_free(&table->used_names);
	buffer_free(&table->scratch);
	buffer_free(&table->name);
	arena_free(&table->arena);
}
