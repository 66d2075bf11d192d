/* A page as a listing and as a product: what comes out can go into JSON. */
#include <math.h>

#include "core/utf8.h"
#include "extract/products/product.h"
#include "extract/rows/rows.h"
#include "fuzz.h"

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
	return 0;
}
