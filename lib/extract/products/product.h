/*
 * The product that a page is about: from structured data where that is there
 * and agrees with the page, and otherwise from what the page shows.
 */
#ifndef WASH_PRODUCT_H
#define WASH_PRODUCT_H

#include "extract/title/title.h"
#include "page/items/offers.h"

/* What is not known is absent, or 0. Spans last until the page's next load. */
struct product {
	span title, currency, sku, gtin, brand, image;
	double price, rating;
	enum availability availability;
	bool is_offered; /* by structured data, a price or a button to buy it */
};

/* `title` is the caller's to reuse. */
void product_find(struct product *product, struct title *title,
		  struct page *page);

/* The rest is for this folder. */

/* Where a page shows its product: the nodes around the headline. */
struct product_area {
	struct page *page;
	node_id headline; /* or the body */
	node_id first, end;
};

struct product_area product_area_of(struct page *page,
				    const struct title *title);

enum product_exclusion {
	PRODUCT_OWN,
	PRODUCT_IN_MARGIN,  /* by a class: a menu, a cart, related products */
	PRODUCT_OF_ANOTHER, /* in another product's card */
};

/* Why a node says nothing of the page's product, or 0. */
enum product_exclusion product_area_excludes(const struct product_area *area,
					     node_id id);

struct shown_details {
	span sku, model, gtin, brand;
	double rating;
	enum availability availability;
	bool mentions_sold_out; /* anywhere near, shown or not */
	node_id cart;           /* the button that buys it, or 0 */
};

void shown_details_find(struct shown_details *details,
			const struct product_area *area);

/* The code by which the page's markup, scripts or URL know the product; or
 * absent. */
span product_id_find(const struct product_area *area);

/*
 * Sets the price and the currency, and returns the offer that has them, or
 * else the likeliest, or NULL.
 */
const struct offer *product_price_find(struct product *product,
				       const struct product_area *area,
				       node_id cart, const struct offer *offers,
				       size_t count);

span product_image_find(const struct product_area *area, span title);

#endif
