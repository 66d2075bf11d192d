#include "extract/rows/listed_items.h"

#include "page/address.h"

static bool is_in_list(const struct item *item)
{
	const struct item *list = item->parent;
	if (span_is(item->property, "item") && list)
		list = list->parent;
	if (list && item_is_a(list, span_of("BreadcrumbList")))
		return false;
	return span_is_among(
		item->property,
		"item itemListElement blogPost hasPart itemOffered");
}

static bool stands_for_itself(const struct item *item)
{
	static const char *const types[] = {"Product", "JobPosting", "Event",
					    "Article", "Recipe"};
	for (size_t i = 0; !item->parent && i < COUNT_OF(types); i++)
		if (item_is_a(item, span_of(types[i])))
			return true;
	return false;
}

/* Entries in a list that only wrap their item say nothing themselves. */
static bool is_listed(struct page *page, const struct item *item)
{
	return !item_of(page, item_get(item, "item")) &&
	       !item_is_a(item, span_of("SiteNavigationElement")) &&
	       (is_in_list(item) || stands_for_itself(item)) &&
	       (item_get(item, "name") || item_get(item, "headline") ||
		item_get(item, "title"));
}

static span url_of(struct page *page, const struct item *item)
{
	span url = item_literal(page, item_get(item, "url"));
	if (!url.size)
		url = item_literal(page, item_get(item, "item"));
	if (!url.size && span_is(item->property, "item"))
		url = item_literal(page, item_get(item->parent, "url"));
	if (!url.size)
		url = item_literal(
			page, item_get(item_of(page, item_get(item, "offers")),
				       "url"));
	if (!url.size && span_starts_http(item->id))
		url = item->id;
	return url.size ? address_resolve(page, url, ADDRESS_OF_FILE) : NO_SPAN;
}

static span without_fragment(span url)
{
	return span_cut(&url, '#');
}

void listed_items_find(struct listed_items *listed, struct page *page)
{
	listed->list.count = 0;
	table_clear(&listed->by_url);
	vector_each(item, page_linked_items(page)) {
		if ((*item)->is_microdata || !is_listed(page, *item))
			continue;
		span url = url_of(page, *item);
		if (url.size) {
			struct table_entry *entry = table_add(
				&listed->by_url, without_fragment(url));
			if (entry->value)
				continue;
			entry->value = listed->list.count + 1;
		}
		vector_push(&listed->list, (struct listed_item){*item, url});
	}
}

const struct item *listed_items_at(const struct listed_items *listed, span url)
{
	if (!listed->list.count || !url.size)
		return NULL;
	url = without_fragment(url);
	const struct table_entry *entry = table_find(&listed->by_url, url);
	if (!entry)
		entry = table_find(&listed->by_url, span_cut(&url, '?'));
	return entry ? listed->list.items[entry->value - 1].item : NULL;
}

void listed_items_free(struct listed_items *listed)
{
	vector_free(&listed->list);
	table_free(&listed->by_url);
}
