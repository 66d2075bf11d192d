/* Appended value by value: libbson reads a "$date" in JSON as a type. */
#include "feed/format/bson.h"

#include <errno.h>
#include <math.h>

#include "core/libraries/mongoc.h"
#include "core/limits.h"
#include "core/table.h"
#include "core/utf8.h"
#include "text/amount/amount.h"

#ifdef MONGOC_FILE

/* MongoDB's own limits. */
#define LARGEST_DOCUMENT (16 * MEGABYTE)
enum { DEEPEST = 100 };

/* An object's members, of which the last of each name counts. */
struct members {
	struct table keys;
	VECTOR(span) values;
};

static const char too_large[] = "over MongoDB's limit of 16 MB a document";

static void append_text(bson_t *parent, const char *key, span text)
{
	mongoc()->bson_append_utf8(parent, key, -1, text.data, (int)text.size);
}

/* No digit of a whole number is lost, however long it is. */
static void append_number(bson_t *parent, const char *key, span text)
{
	errno = 0;
	char *end;
	long long whole = strtoll(text.data, &end, 10);
	double number;
	bson_decimal128_t decimal;
	if (!*end && !errno && whole == (int32_t)whole)
		mongoc()->bson_append_int32(parent, key, -1, (int32_t)whole);
	else if (!*end && !errno)
		mongoc()->bson_append_int64(parent, key, -1, whole);
	else if (*end && json_number(text, &number) && isfinite(number))
		mongoc()->bson_append_double(parent, key, -1, number);
	else if (!*end &&
		 mongoc()->bson_decimal128_from_string(text.data, &decimal))
		mongoc()->bson_append_decimal128(parent, key, -1, &decimal);
	else
		append_text(parent, key, text);
}

/* A key ends at its first zero byte. */
static const char *key_of(span name, struct record *record)
{
	struct buffer *key = &record->scratch;
	key->size = 0;
	for (;;) {
		buffer_add(key, span_cut(&name, '\0'));
		if (!name.data)
			return buffer_string(key);
		utf8_add(key, REPLACEMENT_CHARACTER);
	}
}

static const char *append(bson_t *parent, const char *key, span value,
			  int depth, struct record *record);

/* MongoDB stores a repeated key, and then cannot replace the document. */
static void set_member(struct members *members, const char *key, span value)
{
	struct table_entry *entry = table_add(&members->keys, span_of(key));
	size_t at = (size_t)(entry - members->keys.entries.items);
	if (at == members->values.count)
		vector_push(&members->values, value);
	members->values.items[at] = value;
}

/* Also frees the members. */
static const char *append_members(bson_t *parent, struct members *members,
				  int depth, struct record *record)
{
	const char *fault = NULL;
	for (size_t i = 0; !fault && i < members->values.count; i++) {
		span key = members->keys.entries.items[i].key;
		fault = append(parent, key_of(key, record),
			       members->values.items[i], depth + 1, record);
	}
	table_free(&members->keys);
	vector_free(&members->values);
	return fault;
}

static const char *append_object(bson_t *parent, const char *key, span value,
				 int depth, struct record *record)
{
	bson_t child;
	mongoc()->bson_append_document_begin(parent, key, -1, &child);
	struct members members = {0};
	for (struct json_walk w = json_walk(value); json_next(&w);)
		set_member(
			&members,
			key_of(json_unescape(w.name, &record->arena), record),
			w.value);
	const char *fault = append_members(&child, &members, depth, record);
	mongoc()->bson_append_document_end(parent, &child);
	return fault;
}

static const char *append_array(bson_t *parent, const char *key, span value,
				int depth, struct record *record)
{
	bson_t child;
	mongoc()->bson_append_array_begin(parent, key, -1, &child);
	const char *fault = NULL;
	int64_t index = 0;
	for (struct json_walk w = json_walk(value); !fault && json_next(&w);) {
		record->scratch.size = 0;
		buffer_add_integer(&record->scratch, index++);
		fault = append(&child, buffer_string(&record->scratch), w.value,
			       depth + 1, record);
	}
	mongoc()->bson_append_array_end(parent, &child);
	return fault;
}

static const char *append(bson_t *parent, const char *key, span value,
			  int depth, struct record *record)
{
	/* An escape takes six bytes at most, so no larger value can fit. */
	if (value.size > 6 * LARGEST_DOCUMENT)
		return too_large;
	switch (json_type(value)) {
	case JSON_STRING:
		append_text(parent, key, json_text(value, &record->arena));
		break;
	case JSON_NUMBER:
		append_number(parent, key, arena_copy(&record->arena, value));
		break;
	case JSON_BOOLEAN:
		mongoc()->bson_append_bool(parent, key, -1, *value.data == 't');
		break;
	case JSON_ARRAY:
	case JSON_OBJECT:
		if (depth == DEEPEST)
			return "over MongoDB's limit of 100 levels of nesting";
		return (*value.data == '[' ? append_array : append_object)(
			parent, key, value, depth, record);
	default:
		mongoc()->bson_append_null(parent, key, -1);
	}
	return parent->len > LARGEST_DOCUMENT ? too_large : NULL;
}

/*
 * A record must not choose which document it replaces, so its _id becomes _id_,
 * and any _id_ makes room in the same way.
 */
static const char *top_key_of(span name, struct record *record)
{
	const char *key = key_of(name, record);
	if (!span_starts(name, "_id") || key[3 + strspn(key + 3, "_")])
		return key;
	buffer_add_byte(&record->scratch, '_');
	return buffer_string(&record->scratch);
}

const char *bson_add_record(struct buffer *out, struct record *record, span id)
{
	bson_t document;
	mongoc()->bson_init(&document);
	append_text(&document, "_id", id);
	struct members members = {0};
	vector_each(field, &record->fields) {
		span value = record_value(record, field);
		set_member(&members, top_key_of(field->name, record), value);
	}
	const char *fault = append_members(&document, &members, 0, record);
	if (!fault && document.len > LARGEST_DOCUMENT)
		fault = too_large;
	if (!fault)
		buffer_add(out, (span){(const char *)mongoc()->bson_get_data(
					       &document),
				       document.len});
	mongoc()->bson_destroy(&document);
	return fault;
}

static span text_at(const bson_iter_t *value)
{
	uint32_t size;
	const char *text = mongoc()->bson_iter_utf8(value, &size);
	return (span){text, size};
}

static void add_json(struct buffer *out, const bson_iter_t *value, int depth);

static void add_json_members(struct buffer *out, const bson_iter_t *parent,
			     bool is_array, int depth)
{
	buffer_add_byte(out, is_array ? '[' : '{');
	size_t start = out->size;
	bson_iter_t member;
	bool is_open =
		depth < DEEPEST && mongoc()->bson_iter_recurse(parent, &member);
	while (is_open && mongoc()->bson_iter_next(&member)) {
		if (out->size > start)
			buffer_add_byte(out, ',');
		if (!is_array) {
			json_add_string(
				out, span_of(mongoc()->bson_iter_key(&member)));
			buffer_add_byte(out, ':');
		}
		add_json(out, &member, depth + 1);
	}
	buffer_add_byte(out, is_array ? ']' : '}');
}

static void add_json(struct buffer *out, const bson_iter_t *value, int depth)
{
	bson_type_t type = mongoc()->bson_iter_type(value);
	bson_decimal128_t decimal;
	char digits[BSON_DECIMAL128_STRING];
	if (type == BSON_TYPE_UTF8) {
		json_add_string(out, text_at(value));
	} else if (type == BSON_TYPE_DOCUMENT || type == BSON_TYPE_ARRAY) {
		add_json_members(out, value, type == BSON_TYPE_ARRAY, depth);
	} else if (type == BSON_TYPE_BOOL) {
		buffer_add_string(out, mongoc()->bson_iter_bool(value)
					       ? "true"
					       : "false");
	} else if (type == BSON_TYPE_INT32 || type == BSON_TYPE_INT64) {
		buffer_add_integer(out, mongoc()->bson_iter_as_int64(value));
	} else if (type == BSON_TYPE_DOUBLE &&
		   isfinite(mongoc()->bson_iter_double(value))) {
		amount_add_json(out, mongoc()->bson_iter_double(value));
	} else if (mongoc()->bson_iter_decimal128(value, &decimal)) {
		mongoc()->bson_decimal128_to_string(&decimal, digits);
		buffer_add_string(out, json_check(span_of(digits)) ? "null"
								   : digits);
	} else {
		buffer_add_string(out, "null");
	}
}

void bson_read_record(struct record *record, span document)
{
	record_clear(record);
	bson_t view;
	bson_iter_t member;
	if (!mongoc()->bson_init_static(&view, (const uint8_t *)document.data,
					document.size) ||
	    !mongoc()->bson_iter_init(&member, &view))
		return;
	while (mongoc()->bson_iter_next(&member)) {
		const char *name = mongoc()->bson_iter_key(&member);
		if (mongoc()->bson_iter_type(&member) == BSON_TYPE_UTF8) {
			record_append_text(record, name, text_at(&member));
			continue;
		}
		record->scratch.size = 0;
		add_json(&record->scratch, &member, 1);
		record_append(record, span_of(name),
			      arena_take(&record->arena, &record->scratch));
	}
}

void bson_replace_id(char *document, span id)
{
	/* The document's size, then its first member's type, name and size. */
	size_t offset = sizeof(int32_t) + 1 + sizeof "_id" + sizeof(int32_t);
	memcpy(document + offset, id.data, id.size);
}

#endif
