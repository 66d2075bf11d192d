#include "feed/query/identity_content.h"

/* Deeper values count as written, which keeps the time linear. */
enum { DEEPEST_ORDERED = 4 };

static int compare_members(const void *left, const void *right)
{
	const struct field *a = left, *b = right;
	if (a->name.size && b->name.size && *a->name.data != *b->name.data)
		return (unsigned char)*a->name.data -
		       (unsigned char)*b->name.data;
	int order = span_compare(a->name, b->name);
	return order ? order : span_compare(a->value, b->value);
}

/* A row has so few members that qsort would take longer to start. */
static void sort_members(struct field *members, size_t count)
{
	enum { FEW = 12 };
	if (count > FEW) {
		qsort(members, count, sizeof *members, compare_members);
		return;
	}
	for (size_t i = 1; i < count; i++) {
		struct field member = members[i];
		size_t to = i;
		for (; to && compare_members(&members[to - 1], &member) > 0;
		     to--)
			members[to] = members[to - 1];
		members[to] = member;
	}
}

void identity_add_counted(struct buffer *out, span text)
{
	buffer_add_integer(out, (int64_t)text.size);
	buffer_add_byte(out, ':');
	buffer_add(out, text);
}

static void add_value(struct identity *identity, span value, int depth,
		      struct arena *arena);

/* Adds the members from `first` on, in order of name, and drops them. */
static void add_members(struct identity *identity, size_t first, int depth,
			struct arena *arena)
{
	size_t end = identity->members.count;
	if (end > first)
		sort_members(identity->members.items + first, end - first);
	buffer_add_byte(&identity->text, '{');
	for (size_t i = first; i < end; i++) {
		struct field member = identity->members.items[i];
		if (json_type(member.value) == JSON_NULL)
			continue;
		identity_add_counted(&identity->text, member.name);
		add_value(identity, member.value, depth + 1, arena);
	}
	buffer_add_byte(&identity->text, '}');
	identity->members.count = first;
}

/* The same for any spacing, escapes and order of members. */
static void add_value(struct identity *identity, span value, int depth,
		      struct arena *arena)
{
	struct buffer *out = &identity->text;
	enum json_type type = json_type(value);
	if (type == JSON_STRING) {
		buffer_add_byte(out, '"');
		identity_add_counted(out, json_text(value, arena));
	} else if (type == JSON_OBJECT && depth <= DEEPEST_ORDERED) {
		size_t first = identity->members.count;
		for (struct json_walk w = json_walk(value); json_next(&w);)
			vector_push(&identity->members,
				    (struct field){json_unescape(w.name, arena),
						   w.value});
		add_members(identity, first, depth, arena);
	} else if (type == JSON_ARRAY && depth <= DEEPEST_ORDERED) {
		buffer_add_byte(out, '[');
		for (struct json_walk w = json_walk(value); json_next(&w);)
			add_value(identity, w.value, depth + 1, arena);
		buffer_add_byte(out, ']');
	} else {
		buffer_add_byte(out, '=');
		json_add_compact(out, value);
		buffer_add_byte(out, ';');
	}
}

span identity_spell(struct identity *identity, span value, struct arena *arena)
{
	identity->text.size = 0;
	add_value(identity, value, 1, arena);
	return buffer_span(&identity->text);
}

/*
 * Version 1 guessed these from names alone. Stored ids rest on the guesses, so
 * they stay, and what they wrongly leave out goes into the rest of the key.
 */
struct id_rules {
	bool is_linked, only_text, has_text, skips_template, skips_news;
};

static struct id_rules id_rules_of(struct record *record,
				   struct field *const *named, bool is_linked)
{
	span text = record_value(record, named[FIELD_text]);
	return (struct id_rules){
		.is_linked = is_linked,
		.only_text = text.data &&
			     (named[FIELD_position] || named[FIELD_batch]) &&
			     (named[FIELD_uuid] || named[FIELD_tag]),
		.has_text = text.data && !span_is(text, "\"\""),
		.skips_template = named[FIELD_href] && named[FIELD_source],
		.skips_news = named[FIELD_news_score],
	};
}

static bool counts_in_id(enum field_id id, struct id_rules rules)
{
	if (id == FIELD_href || id == FIELD_source)
		return !rules.is_linked;
	if (rules.only_text)
		return id == FIELD_text ||
		       (id == FIELD_html && !rules.has_text);
	if (id == FIELD_keywords)
		return !rules.has_text;
	if (id == FIELD_news)
		return !rules.skips_news;
	if (id == FIELD_template)
		return !rules.skips_template;
	return !field_has(id, FIELD_UNCOUNTED);
}

/* For a field that the id leaves out, in a record that is no nugget. */
static bool counts_in_key(enum field_id id, struct id_rules rules,
			  const struct record_kind *kind)
{
	rules.only_text = false;
	if (counts_in_id(id, rules))
		return true;
	/* A number is a trimmed nugget's time; a reason may be version 1's. */
	return kind_has_users_column(kind, id) &&
	       (kind->is_listed[id] ||
		json_type(kind->named[id]->value) != JSON_NUMBER) &&
	       id != FIELD_date_reason;
}

static void add_member(struct identity *identity, struct record *record,
		       struct field *field)
{
	vector_push(&identity->members,
		    (struct field){field->name, record_value(record, field)});
}

size_t identity_add_content(struct identity *identity, struct record *record,
			    bool is_linked)
{
	struct record_kind of_view, *kind = &identity->kind;
	if (record == &identity->view)
		record_kind(kind = &of_view, record);
	struct id_rules rules = id_rules_of(record, kind->named, is_linked);
	vector_each(field, &record->fields)
		if (counts_in_id(field_find(field->name), rules))
			add_member(identity, record, field);
	bool is_all = identity->members.count == record->fields.count;
	buffer_add_byte(&identity->text, ' ');
	add_members(identity, 0, 0, &record->arena);
	size_t id_size = identity->text.size;
	if (is_all || kind->writers & BY_NUGGET)
		return id_size;
	vector_each(field, &record->fields) {
		enum field_id id = field_find(field->name);
		if (!counts_in_id(id, rules) && counts_in_key(id, rules, kind))
			add_member(identity, record, field);
	}
	if (identity->members.count)
		add_members(identity, 0, 0, &record->arena);
	return id_size;
}
