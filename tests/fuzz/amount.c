/* The reader of amounts, on a text and on the same text as markup. */
#include <math.h>

#include "core/utf8.h"
#include "fuzz.h"
#include "page/prices.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct page page;
	span text = {(const char *)data, size};
	struct amount amount;
	require(!amount_read(text, NULL, &amount) || isfinite(amount.number));
	if (!utf8_is_valid(text))
		return 0;
	page_parse(&page, text, NO_SPAN);
	page_amount(&page, page.document.body, &amount);
	const shown_price_list *prices =
		page_prices(&page, 1, (node_id)page.document.nodes.count);
	vector_each(price, prices)
		page_currency(&page, price->amount.currency);
	return 0;
}
