#include "feed/query/identity.h"

#include <uuid/uuid.h>

#include "core/record/claim.h"

/* Deeper values count as written, which keeps the time linear. */
enum { DEEPEST_ORDERED = 4 };

static bool parse_link(struct identity *identity, struct record *record,
		       span link)
{
	if (!span_trim(link).size)
		return false;
	if (url_parse(&identity->link, &identity->link_storage, link, NULL))
		return true;
	struct url base;
	return url_parse(&base, &identity->scratch,
			 record_text(record, "source"), NULL) &&
	       url_parse(&identity->link, &identity->link_storage, link, &base);
}

/* Browsers let these through, but an IRI may not hold them. */
static bool needs_escape(const char *at, const char *end)
{
	if (*at == '%')
		return end - at < 3 || ascii_hex_value(at[1]) < 0 ||
		       ascii_hex_value(at[2]) < 0;
	return *at == '#' ||
	       (*at > 'Z' && !ascii_is_letter(*at) && *at != '_' && *at != '~');
}

void identity_add_address(struct buffer *out, span address)
{
	struct url url = url_split(address);
	url_add_origin(out, &url);
	const char *from = url.path.data, *end = span_end(address);
	for (const char *at = from; at < end; at++) {
		if (!needs_escape(at, end) ||
		    (*at == '#' && at + 1 == url.fragment.data))
			continue;
		buffer_add(out, span_between(from, at));
		buffer_printf(out, "%%%02X", *at);
		from = at + 1;
	}
	buffer_add(out, span_between(from, end));
}

static void add_clean_link(struct identity *identity, const struct url *link)
{
	identity->scratch.size = 0;
	url_add_clean(&identity->scratch, link);
	identity_add_address(&identity->text, buffer_span(&identity->scratch));
}

static bool has_number(struct record *record, const char *name)
{
	const struct field *field = record_find(record, span_of(name));
	return field && json_type(field->value) == JSON_NUMBER;
}

/* A post, unlike a page or an article that wash-fetch --next has numbered. */
static bool is_part_of_page(struct record *record)
{
	return has_number(record, "part") && record_has(record, "text") &&
	       record_has(record, "source") &&
	       !has_number(record, "confidence");
}

/* A row of --data or --table, whose `url` the page chose, and may repeat. */
static bool has_url_as_column(struct record *record)
{
	return (record_has(record, "@type") || has_number(record, "table")) &&
	       record_has(record, "source") && !has_number(record, "status");
}

bool identity_needs_more_than_url(struct record *record)
{
	return is_part_of_page(record) || has_url_as_column(record);
}

/* A part is known by its anchor, or else by its number. */
static void add_part(struct identity *identity, struct record *record)
{
	struct buffer *link = &identity->scratch;
	span anchor = identity->link.fragment;
	link->size = 0;
	buffer_add(link, buffer_span(&identity->text));
	if (span_find_byte(buffer_span(link), '#') && anchor.size)
		return;
	buffer_add_string(link, anchor.size ? "#" : "#part-");
	buffer_add(link, anchor.size ? anchor : record_get(record, "part"));
	identity->text.size = 0;
	identity_add_address(&identity->text, buffer_span(link));
}

/* Returns whether the link is the record's `url`. */
static bool find_link(struct identity *identity, struct record *record)
{
	identity->text.size = 0;
	identity->link = (struct url){0};
	bool is_own = parse_link(identity, record, record_text(record, "url"));
	if (is_own || parse_link(identity, record, record_text(record, "href")))
		add_clean_link(identity, &identity->link);
	if (is_own && is_part_of_page(record))
		add_part(identity, record);
	identity->clean_link = buffer_span(&identity->text);
	return is_own;
}

void identity_find_link(struct identity *identity, struct record *record)
{
	find_link(identity, record);
}

static int compare_members(const void *left, const void *right)
{
	const struct field *a = left, *b = right;
	int order = span_compare(a->name, b->name);
	return order ? order : span_compare(a->value, b->value);
}

static void add_counted(struct buffer *out, span text)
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
		qsort(identity->members.items + first, end - first,
		      sizeof(struct field), compare_members);
	buffer_add_byte(&identity->text, '{');
	for (size_t i = first; i < end; i++) {
		struct field member = identity->members.items[i];
		if (json_type(member.value) == JSON_NULL)
			continue;
		add_counted(&identity->text, member.name);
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
		add_counted(out, json_text(value, arena));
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

/* Returns where the id ends. */
static size_t add_content(struct identity *identity, struct record *record,
			  bool is_linked)
{
	struct record_kind kind;
	record_kind(&kind, record);
	struct id_rules rules = id_rules_of(record, kind.named, is_linked);
	vector_each(field, &record->fields)
		if (counts_in_id(field_find(field->name), rules))
			add_member(identity, record, field);
	bool is_all = identity->members.count == record->fields.count;
	buffer_add_byte(&identity->text, ' ');
	add_members(identity, 0, 0, &record->arena);
	size_t id_size = identity->text.size;
	if (is_all || kind.writers & BY_NUGGET)
		return id_size;
	vector_each(field, &record->fields) {
		enum field_id id = field_find(field->name);
		if (!counts_in_id(id, rules) && counts_in_key(id, rules, &kind))
			add_member(identity, record, field);
	}
	if (identity->members.count)
		add_members(identity, 0, 0, &record->arena);
	return id_size;
}

/*
 * A row's entry has its title's link, but its key has the link that version 1
 * gave it, if that is pinned. Returns where the key starts in `text`.
 */
static size_t add_pinned_link(struct identity *identity, struct record *record,
			      struct record *view)
{
	if (view == record ||
	    span_equal(record_get(view, "href"), record_get(record, "href")))
		return 0;
	size_t start = identity->text.size;
	if (parse_link(identity, view, record_text(view, "href")))
		add_clean_link(identity, &identity->link);
	parse_link(identity, record, record_text(record, "href"));
	return start;
}

void identity_of(struct identity *identity, struct record *record)
{
	size_t start = 0, id_end = SIZE_MAX;
	if (!find_link(identity, record)) {
		span url = span_trim(record_text(record, "url"));
		if (url.size) {
			buffer_add_byte(&identity->text, ' ');
			add_counted(&identity->text, url);
		} else {
			struct record *view =
				record_as_pinned(record, &identity->view);
			start = add_pinned_link(identity, record, view);
			id_end = add_content(identity, view,
					     identity->text.size > start);
		}
	}
	if (id_end == SIZE_MAX && has_url_as_column(record)) {
		id_end = identity->text.size;
		add_content(identity, record, true);
	}
	span text = buffer_span(&identity->text);
	identity->key = span_skip(text, start);
	identity->id = span_head(identity->key, id_end - start);
	identity->clean_link.data = text.data;
}

void identity_add_uuid(struct buffer *out, span key)
{
	uuid_t uuid;
	uuid_generate_sha1(uuid, *uuid_get_template("url"), key.data, key.size);
	uuid_unparse_lower(uuid, buffer_reserve(out, UUID_STR_LEN));
	out->size += UUID_STR_LEN - 1;
}

void identity_free(struct identity *identity)
{
	buffer_free(&identity->text);
	buffer_free(&identity->link_storage);
	buffer_free(&identity->scratch);
	vector_free(&identity->members);
	record_free(&identity->view);
}
