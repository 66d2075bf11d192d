#include "core/record/columns.h"

#define BY_FETCH                                                               \
	(BY_PAGE | BY_FOLLOWED | BY_FILE | BY_FAILURE | BY_PART |              \
	 BY_TRUNCATED | BY_JSON | BY_ROBOTS)

static bool is_listed(span list, span name)
{
	for (struct json_walk w = json_walk(list); json_next(&w);)
		if (w.value.size == name.size + 2 &&
		    span_equal(span_head(span_skip(w.value, 1), name.size),
			       name))
			return true;
	return false;
}

static void list_column(struct record *record, span name)
{
	span list = record_get(record, RECORD_COLUMNS);
	struct buffer *out = &record->scratch;
	if (is_listed(list, name))
		return;
	out->size = 0;
	buffer_add_byte(out, '[');
	for (struct json_walk w = json_walk(list); json_next(&w);) {
		buffer_add(out, w.value);
		buffer_add_byte(out, ',');
	}
	json_add_string(out, name);
	buffer_add_byte(out, ']');
	record_set(record, RECORD_COLUMNS, buffer_span(out));
}

static bool is_wash_name(enum field_id id)
{
	return id != FIELD_USERS && !field_has(id, FIELD_SHARED);
}

static bool misleads(const struct record_kind *kind, enum field_id id)
{
	/* A list of them looks like a tally, and a stored row's always did. */
	if (id == FIELD_keywords)
		return false;
	if (own_fields[id].writers & kind->writers & ~(unsigned)BY_ROW)
		return true;
	if (kind->writers & BY_ROW)
		return field_has(id, FIELD_UNCOUNTED) &&
		       json_type(kind->named[id]->value) == JSON_NUMBER;
	/* With no `href`, nothing else shows that it is a row. */
	return id == FIELD_content ||
	       field_has(id, FIELD_UNCOUNTED | FIELD_DISTINCT);
}

void columns_list_misleading(struct record *row)
{
	enum field_id ids[FIELD_COUNT], id;
	size_t count = 0, misleading = 0;
	for (const struct field *field = row->fields.items;
	     (id = field_find(field->name)) != FIELD_source; field++)
		if (is_wash_name(id) && count < FIELD_COUNT)
			ids[count++] = id;
	if (!count)
		return;
	struct record_kind kind;
	record_kind(&kind, row);
	for (size_t i = 0; i < count; i++)
		if (misleads(&kind, ids[i]))
			ids[misleading++] = ids[i];
	for (size_t i = 0; i < misleading; i++)
		list_column(row, span_of(own_fields[ids[i]].name));
}

/* More than this many `_` come from no move. The limit keeps time linear. */
enum { MOST_MOVES = 4 };

/* The field that wash-fetch may have moved aside to this name, if any. */
static enum field_id moved_from(span name)
{
	span stem = name;
	while (span_ends(stem, "_") && name.size - stem.size < MOST_MOVES)
		stem.size--;
	enum field_id id =
		stem.size < name.size ? field_find(stem) : FIELD_USERS;
	return own_fields[id].writers & BY_FETCH ? id : FIELD_USERS;
}

void columns_list_unmoved(struct record *record)
{
	bool has_text = record_has(record, "text");
	/* Beside a page's fields, these two would pass for a download's. */
	if (record_has(record, "path") && record_has(record, "size"))
		list_column(record, span_of("path"));
	for (size_t i = 0, count = record->fields.count; i < count; i++) {
		span name = record->fields.items[i].name;
		if (moved_from(name) != FIELD_USERS ||
		    (!has_text && span_is(name, "link_text")))
			list_column(record, name);
	}
}

void columns_restore_names(struct record *columns, struct record *page)
{
	span list = record_get(page, RECORD_COLUMNS);
	if (!is_listed(list, span_of("link_text")) &&
	    !record_has(columns, "text") && record_has(columns, "link_text"))
		record_rename(columns, "link_text", span_of("text"));
	vector_each(field, &columns->fields) {
		const char *name = own_fields[moved_from(field->name)].name;
		if (name && !is_listed(list, field->name) &&
		    !record_has(columns, name))
			field->name = span_of(name);
	}
}
