/* The things that a listing's structured data lists: products, jobs, stories.
 */
#ifndef WASH_LISTED_ITEMS_H
#define WASH_LISTED_ITEMS_H

#include "page/items/items.h"

struct listed_item {
	const struct item *item;
	span url; /* resolved; or absent */
};

/* Zero is empty; reuse one. */
struct listed_items {
	VECTOR(struct listed_item) list;
	struct table by_url; /* an index in the list, plus one */
};

void listed_items_find(struct listed_items *listed, struct page *page);

/* The item that a resolved link leads to, or NULL. */
const struct item *listed_items_at(const struct listed_items *listed, span url);
void listed_items_free(struct listed_items *listed);

#endif
