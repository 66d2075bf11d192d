/* Asks a page for all of its facts. */
#include "core/utf8.h"
#include "fuzz.h"
#include "page/elements.h"
#include "page/items/topic.h"
#include "page/meta_tags.h"
#include "page/picture.h"
#include "page/repeats.h"
#include "page/tables.h"
#include "page/texts.h"

static struct page page;

/* Each cell lies inside the grid, and has at least its own corner. */
static void check_table(node_id id)
{
	const struct page_table *table = page_table_grid(&page, id);
	for (size_t i = 0; i < table->cell_count; i++) {
		const struct table_cell *cell = &table->cells[i];
		require(cell->row + cell->rows <= table->row_count);
		require(cell->column + cell->columns <= table->column_count);
		require(page_table_cell(table, cell->row, cell->column) ==
			cell);
	}
}

static void check_items(void)
{
	page_topic(&page);
	vector_each(item, page_items(&page)) {
		item_is_a(*item, span_of("Thing"));
		for (const struct item_value *value = (*item)->values; value;
		     value = value->next) {
			require(!value->item || item_of(&page, value));
			item_text(&page, value);
		}
	}
}

static void check_attribute_search(void)
{
	const struct document *document = &page.document;
	node_list found = {0};
	size_t count = 0;
	html_find_with_attribute(document, "id", &found);
	for (node_id id = 1; id < html_end(document, 0);
	     id = html_next_shown(document, id)) {
		span value = html_raw_attribute(document, id, "id");
		bool is_found = count < found.count && found.items[count] == id;
		require(is_found ? value.data != NULL : !value.size);
		count += is_found;
	}
	require(count == found.count);
	vector_free(&found);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	span html = {(const char *)data, size};
	if (!utf8_is_valid(html))
		return 0;
	page_parse(&page, html,
		   size % 2 ? span_of("https://example.org/a") : NO_SPAN);
	html_each_descendant(id, &page.document, 0) {
		const struct element *element = page_element(&page, id);
		require(!(element->own_hiding & ~element->hiding));
		if (html_tag(&page.document, id) == TAG_TABLE)
			check_table(id);
		picture_of(&page.document, id);
	}
	vector_each(text, page_texts(&page))
		require(span_equal(
			page_text_source(&page, text),
			span_trim(html_raw_text(&page.document, text->node))));
	check_items();
	check_attribute_search();
	page_language(&page);
	page_repeat(&page, 3);
	return 0;
}
