/* What items.c shares with the readers of each syntax. */
#ifndef WASH_ITEM_READERS_H
#define WASH_ITEM_READERS_H

#include "page/items/items.h"

/* An item whose values are still being added. */
struct open_item {
	struct item *item;
	struct item_value **end;
};

/* Adds an item to the page. `parent` may be NULL. */
struct open_item item_open(struct page *page, node_id node,
			   const struct item *parent, span property);
void item_add_type(struct page *page, struct item *item, span name);
void item_add_value(struct page *page, struct open_item *open,
		    struct item_value value);

static inline bool items_are_full(const struct page *page)
{
	return page->facts.item_value_count + page->facts.items.count >=
	       ITEM_VALUE_LIMIT;
}

void json_ld_read(struct page *page);
void microdata_read(struct page *page);

/* The value of an element that has `itemprop` and no `itemscope`. */
span microdata_value(struct page *page, node_id id);

#endif
