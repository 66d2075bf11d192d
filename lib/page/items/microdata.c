/* Reads microdata into items, as the HTML standard does. */
#include "page/items/item_readers.h"
#include "web/html/text.h"

/* Of the names in one `itemprop`. */
#define NAME_LIMIT 16

struct reader {
	struct page *page;
	node_list scopes, properties;   /* the elements with those attributes */
	VECTOR(struct open_item) items; /* by scope */
	node_list found;                /* the properties of one item */
	/* Many items may refer to one large element. */
	size_t steps_left;
};

/* The index of the first of the nodes that is not before `id`. */
static size_t first_from(const node_list *nodes, node_id id)
{
	size_t low = 0, high = nodes->count;
	while (low < high) {
		size_t middle = (low + high) / 2;
		if (nodes->items[middle] < id)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static struct item *item_at(const struct reader *reader, node_id id)
{
	size_t index = first_from(&reader->scopes, id);
	return index < reader->items.count && reader->scopes.items[index] == id
		       ? reader->items.items[index].item
		       : NULL;
}

/* Finds the properties from `id` up to `end` that lie in no item there. */
static void find_between(struct reader *reader, node_id id, node_id end)
{
	const node_list *scopes = &reader->scopes, *all = &reader->properties;
	while (id < end && reader->steps_left) {
		size_t next = first_from(scopes, id), at = first_from(all, id);
		node_id scope =
			next < scopes->count ? scopes->items[next] : end;
		for (; at < all->count && all->items[at] < end &&
		       all->items[at] <= scope && reader->steps_left > 1;
		     at++, reader->steps_left--)
			vector_push(&reader->found, all->items[at]);
		reader->steps_left--;
		id = scope < end ? html_end(&reader->page->document, scope)
				 : end;
	}
}

static void find_properties(struct reader *reader, node_id scope)
{
	struct document *document = &reader->page->document;
	node_list *found = &reader->found;
	span references = html_attribute(document, scope, "itemref");
	found->count = 0;
	find_between(reader, scope + 1, html_end(document, scope));
	size_t own_count = found->count;
	for (span id; (id = span_next_word(&references)).size;) {
		node_id other = page_element_with_id(reader->page, id);
		if (other)
			find_between(reader, other, html_end(document, other));
	}
	if (found->count > own_count)
		qsort(found->items, found->count, sizeof *found->items,
		      node_compare_ids);
}

static void add_property(struct reader *reader, struct open_item *open,
			 node_id id)
{
	struct page *page = reader->page;
	span names = html_raw_attribute(&page->document, id, "itemprop"), name;
	struct item *inner = item_at(reader, id);
	for (int i = 0; i < NAME_LIMIT && !items_are_full(page) &&
			(name = span_next_word(&names)).size;
	     i++) {
		name = schema_short_name(name);
		item_add_value(
			page, open,
			(struct item_value){name, .item = inner, .node = id});
		/* Parents come first, so that they never lead in a circle. */
		if (inner && !inner->parent && id > open->item->node) {
			inner->parent = open->item;
			inner->property = name;
		}
	}
}

static void open_scope(struct reader *reader, node_id id)
{
	struct document *document = &reader->page->document;
	struct open_item open = item_open(reader->page, id, NULL, NO_SPAN);
	span types = html_attribute(document, id, "itemtype");
	span own = span_trim(html_attribute(document, id, "itemid"));
	open.item->is_microdata = true;
	open.item->id = own.size ? own : NO_SPAN;
	while (types.size)
		item_add_type(reader->page, open.item, span_next_word(&types));
	vector_push(&reader->items, open);
}

void microdata_read(struct page *page)
{
	struct reader reader = {page};
	html_find_with_attribute(&page->document, "itemscope", &reader.scopes);
	if (!reader.scopes.count)
		return;
	html_find_with_attribute(&page->document, "itemprop",
				 &reader.properties);
	reader.steps_left = ITEM_VALUE_LIMIT + 2 * page->document.nodes.count;
	vector_each(id, &reader.scopes)
		if (!items_are_full(page))
			open_scope(&reader, *id);
	vector_each(open, &reader.items) {
		node_id last = 0;
		find_properties(&reader, open->item->node);
		vector_each(id, &reader.found) {
			if (*id != last && *id != open->item->node)
				add_property(&reader, open, *id);
			last = *id;
		}
	}
	vector_free(&reader.scopes);
	vector_free(&reader.properties);
	vector_free(&reader.items);
	vector_free(&reader.found);
}

span microdata_value(struct page *page, node_id id)
{
	static const struct {
		char name[9];
		bool is_url;
	} attributes[TAG_COUNT] = {
		[TAG_A] = {"href", true},      [TAG_AREA] = {"href", true},
		[TAG_LINK] = {"href", true},   [TAG_AUDIO] = {"src", true},
		[TAG_EMBED] = {"src", true},   [TAG_IFRAME] = {"src", true},
		[TAG_IMG] = {"src", true},     [TAG_SOURCE] = {"src", true},
		[TAG_TRACK] = {"src", true},   [TAG_VIDEO] = {"src", true},
		[TAG_OBJECT] = {"data", true}, [TAG_DATA] = {"value"},
		[TAG_METER] = {"value"},       [TAG_TIME] = {"datetime"},
	};
	struct document *document = &page->document;
	enum tag tag = html_tag(document, id);
	span value = html_attribute(document, id, attributes[tag].name);
	if (value.data)
		return attributes[tag].is_url ? page_resolve(page, value)
					      : value;
	/* The standard has `content` only on <meta>; sites put it anywhere. */
	value = html_attribute(document, id, "content");
	return value.data ? value : html_text(document, id);
}
