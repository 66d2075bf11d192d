#include "page/tables.h"

#include "page/table_parts.h"
#include "web/html/text.h"

/* In bytes. A cell with more text is a column of the page. */
#define CELL_SIZE_LIMIT 1500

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
		bool is_nested = table_is_nested(document, table, id);
		table->has_nested |= is_nested;
		signs->has_page_part |= is_nested || node->tag == TAG_H1;
		if (is_nested || html_is_unseen(node))
			id = node->end - 1;
	}
	signs->has_page_part |= size > CELL_SIZE_LIMIT;
}

static void read_row(const struct document *document, node_id row,
		     struct page_table *table, struct signs *signs)
{
	size_t cells = 0, header_cells = 0;
	for (node_id id = row;
	     (id = table_next_cell(document, table, row, id));) {
		cells++;
		header_cells += table_cell_is_header(document, table, id);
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
	while ((id = table_next_row(document, table, id)))
		read_row(document, id, table, &signs);
	if (table_is_presentation(document, table->node))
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
		table->has_roles = html_tag(&page->document, id) != TAG_TABLE;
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

const struct page_table *page_table_grid(struct page *page, node_id id)
{
	struct page_table *table = table_at(page, id);
	if (!table->rows && table->row_count)
		table_grid_make(&page->document, table);
	return table;
}

bool page_is_table(struct page *page, node_id id)
{
	const struct document *document = &page->document;
	return html_tag(document, id) == TAG_TABLE ||
	       (html_node(document, id)->attribute_count &&
		table_has_role(document, id) && table_at(page, id)->row_count);
}
