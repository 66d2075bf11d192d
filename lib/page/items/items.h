/*
 * A page's structured data: JSON-LD and microdata, as one set of items. All of
 * it lasts until the page's next load.
 */
#ifndef WASH_ITEMS_H
#define WASH_ITEMS_H

#include "page/items/schema_types.h"
#include "page/page.h"

/* Values past these limits are left out. Real pages have a few hundred. */
#define ITEM_VALUE_LIMIT 1000000
#define ITEM_DEPTH_LIMIT 64

/* One value of one property. A list gives one of these for each of its own. */
struct item_value {
	span name; /* short, as "price" for https://schema.org/price */
	/* From JSON-LD, a string, number or boolean as written; else absent. */
	span json;
	struct item *item; /* a nested item or a reference; see item_of() */
	struct item_value *next; /* in its item, under any name */
	node_id node;            /* from microdata, its element; else 0 */
	bool in_list;            /* JSON-LD had it between brackets */
};

struct item_type {
	span name; /* short, and spelt as schema.org does if it is known */
	const struct schema_type *known; /* or NULL */
	struct item_type *next;
};

/*
 * References may lead in a circle, and many may lead to one item: whoever
 * follows them to any depth must keep count.
 */
struct item {
	struct item_type *types;
	struct item_value *values; /* in the page's order */
	span id;                   /* @id or itemid, decoded; or absent */
	/* The item that it is written in, and as which property; or none. */
	const struct item *parent;
	span property;
	node_id node; /* its element, or its <script> */
	bool is_microdata;
	bool in_list; /* as the value of that property is */
	/* The items that have values and this one's id, which may include it.
	 */
	struct item *definitions, *next_definition;
};

/* All items, nested ones and mere references too: JSON-LD's come first. */
const item_list *page_items(struct page *page);

/* The same list, but perhaps without microdata, which takes a walk to find. */
const item_list *page_linked_items(struct page *page);

/* An id with no values, which stands for an item that is defined elsewhere. */
static inline bool item_is_reference(const struct item *item)
{
	return item->id.data && !item->values;
}

/* Whether one of its types has this short name, or is a kind of that type. */
bool item_is_a(const struct item *item, span type);

/*
 * Whether the types of two items with one id agree. Sites give one id to an
 * article and its page, or to a person and a firm.
 */
bool item_may_be_same(const struct item *a, const struct item *b);

/*
 * The first value of a property, or NULL. If the item has none, another with
 * the same id may. `item` may be NULL.
 */
const struct item_value *item_get(const struct item *item, const char *name);

/* The next value of the same property, or NULL. */
const struct item_value *item_next_value(const struct item_value *value);

/*
 * The item that a value is or refers to, by an @id or a string that is one;
 * otherwise NULL. `value` may be NULL.
 */
const struct item *item_of(struct page *page, const struct item_value *value);

/*
 * A value that is no item, as its standard reads it: JSON is unescaped, and
 * microdata's URLs are resolved. Otherwise absent. `value` may be NULL.
 */
span item_literal(struct page *page, const struct item_value *value);

/* The same as clean text; for an item, its name. Absent if it is empty. */
span item_text(struct page *page, const struct item_value *value);

#endif
