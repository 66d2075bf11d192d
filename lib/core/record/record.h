/*
 * One JSON object, as a list of fields whose values stay JSON text. Zero is an
 * empty record. Spans that a record returns last until it is next cleared or
 * parsed; the text that it was parsed from must last as long.
 */
#ifndef WASH_RECORD_H
#define WASH_RECORD_H

#include "core/memory.h"
#include "core/record/json.h"

struct field {
	span name;  /* unescaped */
	span value; /* JSON text; see record_lend_text for when it is absent */
	span text;
};

struct record {
	VECTOR(struct field) fields;
	struct arena arena; /* callers may use it too */
	struct buffer scratch;
	/* For record_take_text. `source` is the value that `text` is from. */
	struct {
		span name;
		const char *source;
		struct buffer text;
	} ahead;
};

/* Bad UTF-8 becomes U+FFFD. Returns NULL, or why the text is no record. */
const char *record_parse(struct record *record, span text);
void record_clear(struct record *record);
/* Clears `view`, and gives it the fields of a record that must outlast them. */
void record_borrow(struct record *view, const struct record *record);
void record_free(struct record *record);

/* Names of one size seldom start alike, which saves most calls of memcmp. */
static inline bool field_is_named(const struct field *field, span name)
{
	return field->name.size == name.size &&
	       (!name.size ||
		(*field->name.data == *name.data &&
		 !memcmp(field->name.data, name.data, name.size)));
}

/* Returns NULL for a missing field. Of repeated names the last counts. */
static inline struct field *record_find(const struct record *record, span name)
{
	for (size_t i = record->fields.count; i--;)
		if (field_is_named(&record->fields.items[i], name))
			return &record->fields.items[i];
	return NULL;
}

static inline bool record_has(const struct record *record, const char *name)
{
	return record_find(record, span_of(name));
}

/* A field's JSON text, or absent. */
span record_value(struct record *record, struct field *field);

static inline span record_get(struct record *record, const char *name)
{
	return record_value(record, record_find(record, span_of(name)));
}

/* As record_get, for a name or a dotted path: `meta.author`, `images.0.url`. */
span record_get_path(struct record *record, span path);

/* A string field's text; absent if the field is missing or no string. */
span record_field_text(struct record *record, struct field *field);

static inline span record_text(struct record *record, const char *name)
{
	return record_field_text(record, record_find(record, span_of(name)));
}

/*
 * Replaces `*out` with a string field's text, which saves a copy of a large
 * one. When this record is parsed again, it decodes that field in the same
 * pass, so `name` must last.
 */
bool record_take_text(struct record *record, const char *name,
		      struct buffer *out);

/* The text of `href`, else of `url`, else absent. */
span record_link(struct record *record);

/*
 * These replace a field in its place, or add it at the end. They copy the
 * value but not the name.
 */
void record_set(struct record *record, const char *name, span json);
void record_set_text(struct record *record, const char *name,
		     span text); /* absent: null */
void record_set_integer(struct record *record, const char *name,
			int64_t number);
void record_set_decimal(struct record *record, const char *name, double number,
			int places);
void record_set_boolean(struct record *record, const char *name, bool truth);

/*
 * As record_set_text, but copies nothing: the text must outlast the record's
 * use, and is escaped only when written.
 */
void record_lend_text(struct record *record, const char *name, span text);

/* Adds a field that is not there yet, copying nothing. */
static inline void record_append(struct record *record, span name, span json)
{
	vector_push(&record->fields, (struct field){name, json, NO_SPAN});
}

/* The same for a text, as record_lend_text takes it. */
static inline void record_append_text(struct record *record, const char *name,
				      span text)
{
	vector_push(&record->fields,
		    (struct field){span_of(name),
				   text.data ? NO_SPAN : span_of("null"),
				   text});
}

void record_remove(struct record *record, const char *name);

/* The field keeps its place. The new name is not copied. */
void record_rename(struct record *record, const char *name, span new_name);

/* Adds the record as compact JSON, without a line break. */
void record_write(const struct record *record, struct buffer *out);

#endif
