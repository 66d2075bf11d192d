/* Which of the prices that an item shows is the one to pay. */
#include <limits.h>

#include "extract/rows/rows.h"
#include "page/elements.h"
#include "page/prices.h"
#include "page/repeats.h"

/* The less, the likelier to be the item's price. */
static int doubt_of(const struct shown_price *price,
		    const struct document *document, node_id title,
		    bool has_picture)
{
	bool is_marked = price->roles & SHOP_ROLE(PRICE);
	/* As in the headline "Firm raises $5m". */
	bool is_in_title = title &&
			   html_contains(document, title, price->node) &&
			   (price->element == title || !has_picture);
	if (price->amount.label == AMOUNT_ASIDE ||
	    (!is_marked && (price->is_in_sentence || is_in_title)))
		return INT_MAX;
	return 16 * !price->amount.number + 4 * (int)price->amount.label +
	       4 * price->is_undercut + 2 * !price->amount.currency.data +
	       !is_marked;
}

/* The only child that has a price, or 0. */
static node_id priced_child(struct page *page, node_id id)
{
	node_id found = 0;
	html_each_child(child, &page->document, id) {
		if (!(page_repeat_traits(page, child) & REPEAT_IS_PRICED))
			continue;
		if (found)
			return 0;
		found = child;
	}
	return found;
}

/*
 * The search for the main list has seen where currencies are, so only the
 * element around them is read, with room for labels and bare numbers.
 */
static struct card priced_part(struct page *page, struct card card)
{
	enum { ROOM = 40 };
	const struct document *document = &page->document;
	node_id id = card.first;
	if (html_end(document, id) != card.end)
		return card;
	if (!(page_repeat_traits(page, id) & REPEAT_IS_PRICED))
		return card.names_price ? card : (struct card){0};
	for (node_id child; html_end(document, id) - id > ROOM &&
			    (child = priced_child(page, id)) &&
			    html_end(document, child) - child > ROOM / 8 &&
			    !page_element(page, child)->own_hiding;)
		id = child;
	return (struct card){id, html_end(document, id)};
}

void row_price_read(const struct rows *rows, struct page *page,
		    const struct card *card, struct row *row)
{
	const struct shown_price *best = NULL;
	int least_doubt = INT_MAX;
	struct card part =
		rows->is_main_list ? priced_part(page, *card) : *card;
	if (!part.first)
		return;
	const shown_price_list *prices =
		page_prices(page, part.first, part.end);
	vector_each(price, prices) {
		int doubt = doubt_of(price, &page->document, card->title,
				     row->image.size);
		if (doubt < least_doubt) {
			best = price;
			least_doubt = doubt;
		}
	}
	if (!best)
		return;
	row->has_price = true;
	row->price = best->amount.number;
	row->currency = page_currency(page, best->amount.currency);
	row->nodes.price = best->element;
	row->is_price_alone =
		best->is_alone &&
		html_end(&page->document, best->element) - best->element < 12;
}
