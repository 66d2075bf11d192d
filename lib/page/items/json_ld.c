/* Reads JSON-LD into items, in one pass. What precedes a fault is kept. */
#include "page/items/item_readers.h"

struct reader {
	struct page *page;
	node_id script;
	int depth;
};

/* Where the values that are read go. With no item, they are at the top. */
struct place {
	struct open_item *open;
	span name;
	bool in_list;
};

static void read_value(struct reader *reader, struct json_walk *walk,
		       struct place place);

static span text_of(const struct reader *reader, span json)
{
	return json_text(json, &reader->page->document.arena);
}

static void add_value(struct reader *reader, struct place place, span json,
		      struct item *item)
{
	if (place.open && (item || json_type(json) > JSON_NULL))
		item_add_value(reader->page, place.open,
			       (struct item_value){place.name, json, item,
						   .in_list = place.in_list});
}

static void read_types(struct reader *reader, struct item *item, span json)
{
	item_add_type(reader->page, item, text_of(reader, json));
	for (struct json_walk walk = json_walk(json); json_next(&walk);)
		item_add_type(reader->page, item, text_of(reader, walk.value));
}

/* An object with one of these only wraps its values, and is no item. */
static bool is_wrapping(span name)
{
	return span_is(name, "@value") || span_is(name, "@list") ||
	       span_is(name, "@set");
}

static void read_keyword(struct reader *reader, struct json_walk *walk,
			 struct item *item)
{
	if (span_is(walk->name, "@graph")) {
		read_value(reader, walk, (struct place){0});
		return;
	}
	if (!json_take_value(walk))
		return;
	if (span_is(walk->name, "@type")) {
		read_types(reader, item, walk->value);
	} else if (span_is(walk->name, "@id")) {
		span id = span_trim(text_of(reader, walk->value));
		item->id = id.size ? id : NO_SPAN;
	}
}

static void read_object(struct reader *reader, struct json_walk *walk,
			struct place place)
{
	struct page *page = reader->page;
	item_list *items = &page->facts.items;
	size_t index = items->count;
	struct open_item open =
		item_open(page, reader->script,
			  place.open ? place.open->item : NULL, place.name);
	bool is_item = true;
	open.item->in_list = place.in_list;
	while (!items_are_full(page) && json_next_start(walk)) {
		span name = json_unescape(walk->name, &page->document.arena);
		if (!span_starts(name, "@")) {
			read_value(
				reader, walk,
				(struct place){&open, schema_short_name(name)});
		} else if (is_wrapping(name)) {
			is_item = false;
			read_value(reader, walk, place);
		} else {
			read_keyword(reader, walk, open.item);
		}
	}
	is_item &= open.item->values || open.item->id.data || open.item->types;
	if (is_item)
		add_value(reader, place, NO_SPAN, open.item);
	else
		items->items[index] = NULL;
}

static void read_container(struct reader *reader, struct json_walk *walk,
			   struct place place)
{
	if (walk->closer == '}') {
		read_object(reader, walk, place);
		return;
	}
	place.in_list = true;
	while (!items_are_full(reader->page) && json_next_start(walk))
		read_value(reader, walk, place);
}

/* Reads the value at whose start the walk has stopped. */
static void read_value(struct reader *reader, struct json_walk *walk,
		       struct place place)
{
	enum json_type type = json_type(walk->value);
	if (type != JSON_OBJECT && type != JSON_ARRAY) {
		if (json_take_value(walk))
			add_value(reader, place, walk->value, NULL);
	} else if (reader->depth >= ITEM_DEPTH_LIMIT) {
		json_take_value(walk);
	} else {
		struct json_walk inner = json_walk(walk->value);
		reader->depth++;
		read_container(reader, &inner, place);
		reader->depth--;
		json_resume(walk, &inner);
	}
}

/* Skips the comment or CDATA marks that old templates put around scripts. */
static span find_start(span text)
{
	const char *data = span_find(span_head(text, 64), span_of("CDATA["));
	if (data)
		text = span_between(data + strlen("CDATA["), span_end(text));
	while (text.size && *text.data != '{' && *text.data != '[')
		text = span_skip(text, 1);
	return text;
}

/* Templates also write several objects in a row, with no brackets. */
static void read_script(struct page *page, node_id id)
{
	struct reader reader = {page, id};
	span rest = find_start(html_raw_text(&page->document, id + 1));
	while (span_starts(rest, "{") || span_starts(rest, "[")) {
		struct json_walk walk = json_walk(rest);
		read_container(&reader, &walk, (struct place){0});
		if (walk.closer)
			return;
		rest = span_trim_start(span_between(walk.at, walk.end));
		rest = span_trim_start(span_skip(rest, span_starts(rest, ",")));
	}
}

void json_ld_read(struct page *page)
{
	const struct document *document = &page->document;
	item_list *items = &page->facts.items;
	size_t kept = 0;
	vector_each(id, &page->declarations)
		if (html_tag(document, *id) == TAG_SCRIPT &&
		    html_end(document, *id) > *id + 1 &&
		    span_starts_nocase(span_trim_start(html_raw_attribute(
					       document, *id, "type")),
				       "application/ld"))
			read_script(page, *id);
	vector_each(item, items)
		if (*item)
			items->items[kept++] = *item;
	items->count = kept;
}
