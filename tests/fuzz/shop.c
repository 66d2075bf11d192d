/* A page as a listing, a product and tables: the results can go into JSON. */
#include <math.h>

#include "core/utf8.h"
#include "extract/products/product.h"
#include "extract/rows/rows.h"
#include "extract/tables/data_table.h"
#include "fuzz.h"

static void check_table(struct page *page, node_id id)
{
	static struct data_table table;
	static struct record row;
	static struct buffer text;
	data_table_open(&table, page, id);
	for (uint32_t line = table.shape.first_line;
	     line < table.shape.end_line; line++) {
		record_clear(&row);
		text.size = 0;
		data_table_read(&table, line, &row);
		record_write(&row, &text);
		require(!json_check(buffer_span(&text)));
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct page page;
	static struct rows rows;
	static struct title title;
	static struct record record;
	span html = {(const char *)data, size};
	if (!utf8_is_valid(html))
		return 0;
	page_parse(&page, html, span_of("https://example.com/a/12345?b=c"));
	/* As a later page of a chain, which may have one item. */
	record_parse(
		&record,
		span_of("{\"url\":\"https://example.com/\",\"status\":200,\"type\":\"text/html\",\"part\":2}"));
	rows_find(&rows, &page, &record);
	node_id end = 0;
	for (size_t i = 0; i < rows.cards.list.count; i++) {
		struct row row;
		rows_read(&rows, &page, i, &row);
		require(isfinite(row.price) && utf8_is_valid(row.title));
		require(rows.cards.list.items[i].first >= end);
		end = rows.cards.list.items[i].end;
	}
	struct product product;
	product_find(&product, &title, &page);
	require(isfinite(product.price) && product.rating <= 5);
	for (node_id id = 1; id < html_end(&page.document, 0);
	     id = html_next_shown(&page.document, id))
		if (page_is_table(&page, id))
			check_table(&page, id);
	return 0;
}
