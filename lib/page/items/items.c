#include "core/hash.h"
#include "page/items/item_readers.h"

/* These bound the work of a look-up. */
#define DEFINITION_LIMIT 8   /* of one id */
#define LENT_VALUE_LIMIT 256 /* that another definition is searched for */
#define TYPE_LIMIT 8
#define ID_SIZE_LIMIT 1024

struct open_item item_open(struct page *page, node_id node,
			   const struct item *parent, span property)
{
	struct item *item = arena_allocate(&page->document.arena, sizeof *item);
	*item = (struct item){
		.parent = parent, .property = property, .node = node};
	vector_push(&page->facts.items, item);
	return (struct open_item){item, &item->values};
}

void item_add_type(struct page *page, struct item *item, span name)
{
	struct item_type type = {schema_short_name(span_trim(name))};
	struct item_type **end = &item->types;
	size_t count = 0;
	for (; *end; end = &(*end)->next)
		count++;
	if (!type.name.size || count == TYPE_LIMIT)
		return;
	type.known = schema_type_find(type.name);
	if (type.known)
		type.name.data = type.known->name;
	*end = arena_allocate(&page->document.arena, sizeof type);
	**end = type;
}

void item_add_value(struct page *page, struct open_item *open,
		    struct item_value value)
{
	*open->end = arena_allocate(&page->document.arena, sizeof value);
	**open->end = value;
	open->end = &(*open->end)->next;
	page->facts.item_value_count++;
}

/* Hashes of what all spellings of an id have in common. */
struct id_key {
	uint64_t resource, fragment;
};

/* The `resource` of the key under which a fragment alone finds an item. */
#define ANY_RESOURCE 0

static uint64_t hash_decoded(struct page *page, span text)
{
	page->facts.decoded_id.size = 0;
	url_add_decoded(&page->facts.decoded_id, text);
	return hash_span(buffer_span(&page->facts.decoded_id));
}

/* The scheme does not count, nor a slash at the end of the path. */
static struct id_key key_of_id(struct page *page, span id)
{
	const struct url *base =
		page->base.size <= ID_SIZE_LIMIT ? &page->base_parts : NULL;
	span rest = span_head(id, ID_SIZE_LIMIT);
	page->scratch.size = 0;
	if (url_resolve(&page->scratch, rest, base) == URL_WEB) {
		rest = buffer_span(&page->scratch);
		span_cut(&rest, ':');
	}
	span resource = span_cut(&rest, '#');
	resource.size -= span_ends(resource, "/");
	return (struct id_key){hash_decoded(page, resource),
			       rest.size ? hash_decoded(page, rest) : 0};
}

static span bytes_of(const struct id_key *key)
{
	return (span){(const char *)key, sizeof *key};
}

static struct item *first_with_key(const struct page *page, struct id_key key)
{
	const struct table_entry *entry =
		table_find(&page->facts.item_ids, bytes_of(&key));
	return entry ? page->facts.items.items[entry->value - 1] : NULL;
}

/* Returns the first item that has the key, which may be this one. */
static struct item *add_key(struct page *page, struct id_key key, size_t index)
{
	struct table_entry *entry =
		table_add(&page->facts.item_ids, bytes_of(&key));
	if (!entry->value)
		entry->value = index + 1;
	return page->facts.items.items[entry->value - 1];
}

static void add_definition(struct page *page, size_t index)
{
	struct item *item = page->facts.items.items[index];
	struct id_key key = key_of_id(page, item->id);
	struct item *last = item->definitions = add_key(page, key, index);
	size_t count = 1;
	if (key.fragment)
		add_key(page, (struct id_key){ANY_RESOURCE, key.fragment},
			index);
	for (; last->next_definition; last = last->next_definition)
		count++;
	if (last != item && count < DEFINITION_LIMIT)
		last->next_definition = item;
}

/*
 * Sites write "#editor" on every page for an item of their home page. And where
 * the page's own URL is unknown, it may be any.
 */
static struct item *find_definitions(struct page *page, span id)
{
	if (!page->facts.item_ids.entries.count || !id.size)
		return NULL;
	struct id_key key = key_of_id(page, id);
	struct item *first = first_with_key(page, key);
	if (first || !key.fragment ||
	    (page->base.data && !span_starts(id, "#")))
		return first;
	key.resource =
		span_starts(id, "#") ? ANY_RESOURCE : hash_span(span_of(""));
	return first_with_key(page, key);
}

/* Items with a type go first, since a breadcrumb has the id of its page. */
static void link_ids(struct page *page, size_t first_new)
{
	const item_list *items = &page->facts.items;
	for (int is_typed = 1; is_typed >= 0; is_typed--)
		for (size_t i = first_new; i < items->count; i++) {
			const struct item *item = items->items[i];
			if (item->id.data && item->values &&
			    !!item->types == is_typed)
				add_definition(page, i);
		}
	vector_each(item, items)
		if (item_is_reference(*item) && !(*item)->definitions)
			(*item)->definitions =
				find_definitions(page, (*item)->id);
}

const item_list *page_linked_items(struct page *page)
{
	if (facts_need(&page->facts, FACT_JSON_LD)) {
		page->facts.items.count = page->facts.item_value_count = 0;
		table_clear(&page->facts.item_ids);
		json_ld_read(page);
		link_ids(page, 0);
	}
	return &page->facts.items;
}

const item_list *page_items(struct page *page)
{
	size_t count = page_linked_items(page)->count;
	if (facts_need(&page->facts, FACT_MICRODATA)) {
		microdata_read(page);
		link_ids(page, count);
	}
	return &page->facts.items;
}

bool item_is_a(const struct item *item, span type)
{
	for (const struct item_type *own = item->types; own; own = own->next)
		if (own->known ? schema_type_is_a(own->known, type)
			       : span_equal_nocase(own->name, type))
			return true;
	return false;
}

bool item_may_be_same(const struct item *a, const struct item *b)
{
	return !a->types || !b->types || item_is_a(a, b->types->name) ||
	       item_is_a(b, a->types->name);
}

static const struct item_value *find_value(const struct item_value *value,
					   span name, size_t limit)
{
	for (; value && limit--; value = value->next)
		if (span_equal(value->name, name))
			return value;
	return NULL;
}

const struct item_value *item_get(const struct item *item, const char *name)
{
	if (!item)
		return NULL;
	const struct item_value *value =
		find_value(item->values, span_of(name), SIZE_MAX);
	for (const struct item *other = item->definitions; other && !value;
	     other = other->next_definition)
		if (other != item && item_may_be_same(item, other))
			value = find_value(other->values, span_of(name),
					   LENT_VALUE_LIMIT);
	return value;
}

const struct item_value *item_next_value(const struct item_value *value)
{
	return find_value(value->next, value->name, SIZE_MAX);
}

const struct item *item_of(struct page *page, const struct item_value *value)
{
	if (!value)
		return NULL;
	const struct item *item = value->item;
	if (!item) {
		span id = item_literal(page, value);
		bool is_url = span_find_byte(id, '#') ||
			      span_find_byte(id, '/') ||
			      span_find_byte(id, ':');
		return is_url ? find_definitions(page, id) : NULL;
	}
	for (const struct item *other = item->definitions;
	     other && item_is_reference(item); other = other->next_definition)
		if (item_may_be_same(item, other))
			return other;
	/* A reference may call a person what is defined as an organisation. */
	return item_is_reference(item) && item->definitions ? item->definitions
							    : item;
}

span item_literal(struct page *page, const struct item_value *value)
{
	if (!value || value->item)
		return NO_SPAN;
	if (value->node)
		return microdata_value(page, value->node);
	return json_type(value->json) == JSON_STRING
		       ? json_text(value->json, &page->document.arena)
		       : value->json;
}

span item_text(struct page *page, const struct item_value *value)
{
	if (value && value->item)
		value = item_get(item_of(page, value), "name");
	return page_clean_text(page, item_literal(page, value));
}
