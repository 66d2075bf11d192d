/* --data: a row for each schema.org item, in JSON-LD's form. */
#include "core/limits.h"
#include "core/record/columns.h"
#include "page/items/items.h"
#include "scrape/mode.h"

/*
 * References can make a small page stand for a huge text. Past these sizes in
 * bytes, they are written as they are.
 */
#define EXPANDED_SIZE_LIMIT ((size_t)1 << 20)
#define SIZE_FOR_A_BYTE 16 /* of the page, for all of its records */

/* A value, with what brings those of one property together. */
struct member {
	const struct item_value *value;
	const struct item *owner; /* the item, or another that has its id */
	size_t order; /* at first its own, and then its property's */
	size_t own_order;
};

struct data_writer {
	struct page *page;
	VECTOR(const struct item *) chosen;
	VECTOR(const struct item *) open; /* those that are being written */
	VECTOR(struct member) members;    /* of the open items */
	struct buffer json;
	struct arena spare; /* for excerpt_swap_arena */
	size_t size_left;
};

static bool is_wanted(const struct item *item, span types)
{
	if (!types.size)
		return !item->parent;
	while (types.data) {
		span type = span_trim(span_cut(&types, ','));
		if (item_is_a(item, schema_short_name(type)))
			return true;
	}
	return false;
}

/* Items that have one id are written once, with the values of all. */
static bool repeats_wanted(const struct item *item, span types)
{
	bool repeats = false;
	const struct item *other = item->definitions;
	for (; other && other != item; other = other->next_definition)
		repeats |= item_may_be_same(item, other) &&
			   is_wanted(other, types);
	/* Past the limit on definitions, its values would be lost. */
	return repeats && other;
}

static void find(struct mode_work *work)
{
	struct data_writer *writer = work->state;
	span types = span_of(work->argument);
	writer->page = work->page;
	writer->chosen.count = 0;
	writer->size_left = EXPANDED_SIZE_LIMIT +
			    SIZE_FOR_A_BYTE * work->page->document.source.size;
	vector_each(each, page_items(work->page)) {
		const struct item *item = *each;
		bool is_empty =
			!item->values && (item->definitions || !item->types);
		if (is_empty || !is_wanted(item, types) ||
		    repeats_wanted(item, types))
			continue;
		vector_push(&writer->chosen, item);
		vector_push(&work->rows,
			    item->is_microdata
				    ? excerpt_of((struct hit){item->node})
				    : EXCERPT_OF_PAGE);
	}
}

static int compare_orders(const void *left, const void *right)
{
	const struct member *a = left, *b = right;
	return a->order != b->order ? COMPARE(a->order, b->order)
				    : COMPARE(a->own_order, b->own_order);
}

static int compare_names(const void *left, const void *right)
{
	const struct member *a = left, *b = right;
	int order = span_compare(a->value->name, b->value->name);
	return order ? order : compare_orders(left, right);
}

static void push_values(struct data_writer *writer, const struct item *item)
{
	for (const struct item_value *value = item->values; value;
	     value = value->next) {
		size_t order = writer->members.count;
		vector_push(&writer->members,
			    (struct member){value, item, order, order});
	}
}

/*
 * Pushes the item's values, with each property's side by side. Other items
 * with its id give the properties that it lacks.
 */
static void push_members(struct data_writer *writer, const struct item *item)
{
	size_t first = writer->members.count, kept = 0;
	push_values(writer, item);
	for (const struct item *other = item->definitions;
	     other && writer->json.size < writer->size_left;
	     other = other->next_definition)
		if (other != item && item_may_be_same(item, other))
			push_values(writer, other);
	size_t count = writer->members.count - first;
	if (count < 2)
		return;
	struct member *members = writer->members.items + first;
	qsort(members, count, sizeof *members, compare_names);
	for (size_t i = 0; i < count; i++) {
		const struct member *last = kept ? &members[kept - 1] : NULL;
		if (last &&
		    span_equal(last->value->name, members[i].value->name)) {
			if (last->owner != members[i].owner)
				continue;
			members[i].order = last->order;
		}
		members[kept++] = members[i];
	}
	qsort(members, kept, sizeof *members, compare_orders);
	writer->members.count = first + kept;
}

static void add_name(struct data_writer *writer, span name)
{
	struct buffer *json = &writer->json;
	if (json->data[json->size - 1] != '{')
		buffer_add_byte(json, ',');
	json_add_string(json, name);
	buffer_add_byte(json, ':');
}

static void add_types(struct data_writer *writer, const struct item *item)
{
	const struct item_type *types = item->types;
	if (!types && item->definitions)
		types = item->definitions->types;
	if (!types)
		return;
	add_name(writer, span_of("@type"));
	for (const struct item_type *type = types; type; type = type->next) {
		if (types->next)
			buffer_add_byte(&writer->json,
					type == types ? '[' : ',');
		json_add_string(&writer->json, type->name);
	}
	if (types->next)
		buffer_add_byte(&writer->json, ']');
}

static bool may_open(const struct data_writer *writer, const struct item *item)
{
	vector_each(open, &writer->open)
		if (*open == item ||
		    (item->definitions &&
		     (*open)->definitions == item->definitions &&
		     item_may_be_same(*open, item)))
			return false;
	return writer->open.count < ITEM_DEPTH_LIMIT &&
	       writer->json.size <
		       MINIMUM(writer->size_left, EXPANDED_SIZE_LIMIT);
}

/* Sites write "#editor" for {"@id":"#editor"}. A link is still a link. */
static bool may_refer(const struct item_value *value)
{
	return (span_find_byte(value->json, '#') ||
		span_starts(value->json, "\"_:")) &&
	       !span_ends_nocase(value->name, "url") &&
	       !span_is_among(value->name, "sameAs item target");
}

static void add_literal(struct data_writer *writer,
			const struct item_value *value)
{
	if (value->json.data && json_type(value->json) != JSON_STRING &&
	    !json_check(value->json))
		buffer_add(&writer->json, value->json);
	else
		json_add_string(&writer->json,
				item_literal(writer->page, value));
}

static void add_item(struct data_writer *writer, const struct item *item,
		     bool is_whole);

static void add_value(struct data_writer *writer, struct member member)
{
	/* Properties inside one another each repeat all the text within. */
	if (writer->json.size > RECORD_SIZE_LIMIT)
		return;
	const struct item_value *value = member.value;
	const struct item *item = value->item || may_refer(value)
					  ? item_of(writer->page, value)
					  : NULL;
	/* What is written in this very place can lead neither back nor far. */
	bool is_nested = item && item->parent == *vector_last(&writer->open) &&
			 item->property.data == value->name.data &&
			 item == value->item;
	if (is_nested || (item && may_open(writer, item)))
		add_item(writer, item, true);
	else if (value->item)
		add_item(writer, value->item, false);
	else
		add_literal(writer, value);
}

/* Adds the property that starts at this member, and returns where it ends. */
static size_t add_property(struct data_writer *writer, size_t first)
{
	struct member member = writer->members.items[first];
	size_t end = first + 1;
	while (end < writer->members.count &&
	       writer->members.items[end].order == member.order)
		end++;
	bool is_list = end > first + 1 || member.value->in_list;
	/* Microdata may use the names of JSON-LD's own members. */
	if (span_starts(member.value->name, "@"))
		return end;
	add_name(writer, member.value->name);
	for (size_t i = first; i < end; i++) {
		if (is_list)
			buffer_add_byte(&writer->json, i == first ? '[' : ',');
		add_value(writer, writer->members.items[i]);
	}
	if (is_list)
		buffer_add_byte(&writer->json, ']');
	return end;
}

static void add_item(struct data_writer *writer, const struct item *item,
		     bool is_whole)
{
	buffer_add_byte(&writer->json, '{');
	add_types(writer, item);
	if (item->id.data) {
		add_name(writer, span_of("@id"));
		json_add_string(&writer->json, item->id);
	}
	if (is_whole) {
		size_t first = writer->members.count;
		vector_push(&writer->open, item);
		push_members(writer, item);
		for (size_t at = first; at < writer->members.count;)
			at = add_property(writer, at);
		writer->members.count = first;
		writer->open.count--;
	}
	buffer_add_byte(&writer->json, '}');
}

static bool fill(struct mode_work *work, size_t index, struct record *row)
{
	struct data_writer *writer = work->state;
	writer->json.size = 0;
	excerpt_swap_arena(work->page, &writer->spare);
	add_item(writer, writer->chosen.items[index], true);
	excerpt_swap_arena(work->page, &writer->spare);
	arena_reset(&writer->spare);
	if (writer->json.size > RECORD_SIZE_LIMIT) {
		work->fault =
			"an item of its structured data is larger than 256 MB";
		return false;
	}
	writer->size_left -= MINIMUM(writer->size_left, writer->json.size);
	for (struct json_walk w = json_walk(buffer_span(&writer->json));
	     json_next(&w);)
		record_append(row, json_unescape(w.name, &row->arena), w.value);
	for (size_t i = 0; i < row->fields.count; i++) {
		span name = row->fields.items[i].name;
		if (columns_reserve(name))
			record_move_aside(row,
					  arena_copy(&row->arena, name).data);
	}
	return true;
}

static void free_writer(void *state)
{
	struct data_writer *writer = state;
	vector_free(&writer->chosen);
	vector_free(&writer->open);
	vector_free(&writer->members);
	buffer_free(&writer->json);
	arena_free(&writer->spare);
}

const struct mode data_mode = {
	.option = "--data",
	.sought = "such structured data",
	.state_size = sizeof(struct data_writer),
	.find = find,
	.fill = fill,
	.free = free_writer,
};
