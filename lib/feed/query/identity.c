#include "feed/query/identity.h"

#include <uuid/uuid.h>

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

/* Returns whether the link is the record's `url`. */
static bool find_link(struct identity *identity, struct record *record)
{
	identity->text.size = 0;
	identity->link = (struct url){0};
	bool is_own = parse_link(identity, record, record_text(record, "url"));
	if (is_own ||
	    parse_link(identity, record, record_text(record, "href"))) {
		identity->scratch.size = 0;
		url_add_clean(&identity->scratch, &identity->link);
		identity_add_address(&identity->text,
				     buffer_span(&identity->scratch));
	}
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

/* What a record's fields count for, apart from its link. */
struct kind {
	bool linked, nugget, selected, judged, has_text;
};

static bool is_content(span name, struct kind kind)
{
	/* Of the run, or of the release whose model judged the record. */
	static const char incidental[][16] = {
		"uuid",       "timestamp",  "timestamp_UTC", "visited",
		"first_seen", "news_score", "news_reason",   "date_reason"};
	if (span_is(name, "href") || span_is(name, "source"))
		return !kind.linked;
	if (kind.nugget)
		return span_is(name, "text") ||
		       (!kind.has_text && span_is(name, "html"));
	for (size_t i = 0; i < COUNT_OF(incidental); i++)
		if (span_is(name, incidental[i]))
			return false;
	return !(kind.has_text && span_is(name, "keywords")) &&
	       !(kind.judged && span_is(name, "news")) &&
	       !(kind.selected && span_is(name, "template"));
}

static void add_content(struct identity *identity, struct record *record)
{
	span text = record_get(record, "text");
	struct kind kind = {
		.linked = identity->clean_link.size,
		.nugget = text.data &&
			  (record_has(record, "position") ||
			   record_has(record, "batch")) &&
			  (record_has(record, "uuid") ||
			   record_has(record, "tag")),
		.selected = record_has(record, "href") &&
			    record_has(record, "source"),
		.judged = record_has(record, "news_score"),
		.has_text = text.data && !span_is(text, "\"\""),
	};
	vector_each(field, &record->fields)
		if (is_content(field->name, kind))
			vector_push(
				&identity->members,
				(struct field){field->name,
					       record_value(record, field)});
	buffer_add_byte(&identity->text, ' ');
	add_members(identity, 0, 0, &record->arena);
}

void identity_of(struct identity *identity, struct record *record)
{
	if (!find_link(identity, record)) {
		span url = span_trim(record_text(record, "url"));
		if (url.size) {
			buffer_add_byte(&identity->text, ' ');
			add_counted(&identity->text, url);
		} else {
			add_content(identity, record);
		}
	}
	identity->key = buffer_span(&identity->text);
	identity->clean_link.data = identity->key.data;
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
}
