/* What structured data says of a thing that is for sale. */
#ifndef WASH_OFFERS_H
#define WASH_OFFERS_H

#include "page/items/items.h"

static inline span item_get_text(struct page *page, const struct item *item,
				 const char *name)
{
	return item_text(page, item_get(item, name));
}

enum availability {
	AVAILABILITY_UNKNOWN,
	AVAILABILITY_IN_STOCK,
	AVAILABILITY_OUT_OF_STOCK
};

struct offer {
	const struct item *item;
	const struct item
		*product; /* the variant that it is for, or the thing itself */
	double price;     /* 0 if it gives none */
	span currency;    /* ISO 4217, or absent */
	enum availability availability;
};

/* Sets the first offers of a thing and its variants, and returns how many. */
size_t offers_of(struct page *page, const struct item *thing,
		 struct offer *offers, size_t limit);

/* A declared price, which should have a decimal point but may not; or 0. */
double offer_read_price(span text);

/* A declared currency's code, or absent. */
span offer_read_currency(struct page *page, span text);

/* Reads "https://schema.org/InStock", "out of stock" and the like. */
enum availability offer_read_availability(span text);

/* The resolved URL of a thing's first `image`, or absent. */
span offered_image(struct page *page, const struct item *thing);

#endif
