/* The amounts that a page shows, read with the help of its markup. */
#ifndef WASH_PRICES_H
#define WASH_PRICES_H

#include "page/page.h"
#include "page/roles/roles.h"
#include "text/amount/amount.h"

/* For reading a text of the page, by the language that it declares. */
struct amount_locale page_amount_locale(struct page *page);

/*
 * As amount_read, for an element's text. Raised cents are cents, and an amount
 * that is struck out or hidden counts only if there is no other. The amount's
 * spans last until the next call of this or of page_prices.
 */
enum amount_kind page_amount(struct page *page, node_id id,
			     struct amount *amount);

struct shown_price {
	struct amount amount; /* whose label also tells of its markup */
	node_id node;         /* the text in which its digits start */
	node_id element;      /* the smallest that holds it whole */
	role_set roles;       /* the SHOP_ROLEs around it */
	bool is_labelled_by_markup;
	bool is_alone, is_in_sentence; /* in its text node */
	bool is_undercut;              /* a lower price stands beside it */
};
typedef VECTOR(struct shown_price) shown_price_list;

/*
 * The prices among the nodes from `first` up to `end`: amounts that have a
 * currency, or a class that calls them a price, but none in prose. They last
 * until the next call.
 */
const shown_price_list *page_prices(struct page *page, node_id first,
				    node_id end);

/* The ISO 4217 code of a sign in this page, or absent. It lasts as the page
 * does. */
span page_currency(struct page *page, span sign);

/* Whether an element's own markup draws a line through its text. */
bool page_strikes_out(struct page *page, node_id id);

/* For page_free. Takes NULL too. */
void prices_free(struct prices *prices);

#endif
