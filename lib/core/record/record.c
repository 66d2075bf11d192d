#include "core/record/record.h"

#include <math.h>

#include "core/limits.h"
#include "core/record/json_string.h"
#include "core/utf8.h"

void record_clear(struct record *record)
{
	record->fields.count = 0;
	record->ahead.source = NULL;
	arena_reset(&record->arena);
}

void record_borrow(struct record *view, const struct record *record)
{
	record_clear(view);
	vector_each(field, &record->fields)
		vector_push(&view->fields, *field);
}

void record_free(struct record *record)
{
	vector_free(&record->fields);
	arena_free(&record->arena);
	buffer_free(&record->scratch);
	buffer_free(&record->ahead.text);
}

static struct buffer *empty_scratch(struct record *record)
{
	record->scratch.size = 0;
	return &record->scratch;
}

/* A record is one line, so indented lists and objects are closed up. */
static span on_one_line(struct record *record, span value)
{
	if ((*value.data != '[' && *value.data != '{') ||
	    (!span_find_byte(value, '\n') && !span_find_byte(value, '\r')))
		return value;
	json_add_compact(empty_scratch(record), value);
	return arena_take(&record->arena, &record->scratch);
}

/* As json_take_value, for the field that record_take_text last asked for. */
static bool decode_ahead(struct record *record, struct json_walk *walk)
{
	/* A larger text is not worth a second buffer. */
	if (walk->value.size > 2 * MEGABYTE ||
	    !span_starts(walk->value, "\"") || record->ahead.source)
		return json_take_value(walk);
	record->ahead.text.size = 0;
	const char *stop = json_string_decode(&record->ahead.text,
					      span_skip(walk->value, 1));
	if (stop == walk->end || *stop != '"')
		return json_take_value(walk);
	record->ahead.source = walk->at;
	walk->value = span_between(walk->at, stop + 1);
	walk->at = stop + 1;
	return true;
}

static inline bool next_field(struct record *record, struct json_walk *walk)
{
	if (!record->ahead.name.data)
		return json_next(walk);
	return json_next_start(walk) &&
	       (span_equal(walk->name, record->ahead.name)
			? decode_ahead(record, walk)
			: json_take_value(walk));
}

const char *record_parse(struct record *record, span text)
{
	record_clear(record);
	text = span_trim(text);
	if (json_type(text) != JSON_OBJECT)
		return "not a JSON object";
	if (!utf8_is_valid(text)) {
		utf8_add_repaired(empty_scratch(record), text);
		text = arena_take(&record->arena, &record->scratch);
	}
	struct json_walk walk = json_walk(text);
	walk.strict = true;
	bool has_escapes = span_find_byte(text, '\\');
	while (next_field(record, &walk))
		record_append(record,
			      has_escapes
				      ? json_unescape(walk.name, &record->arena)
				      : walk.name,
			      on_one_line(record, walk.value));
	if (!walk.error && walk.at == walk.end)
		return NULL;
	if (!walk.error &&
	    span_starts(span_trim(span_between(walk.at, walk.end)), "{"))
		return "several objects are on one line; `jq -c .` separates them";
	buffer_printf(empty_scratch(record), "invalid JSON: %s",
		      walk.error ? walk.error : "more text follows the object");
	return arena_take(&record->arena, &record->scratch).data;
}

span record_value(struct record *record, struct field *field)
{
	if (!field)
		return NO_SPAN;
	if (!field->value.data) {
		json_add_string(empty_scratch(record), field->text);
		field->value = arena_take(&record->arena, &record->scratch);
	}
	return field->value;
}

static span array_item(span array, span index)
{
	uint64_t left;
	if (!span_read_number(index, 10, &left))
		return NO_SPAN;
	for (struct json_walk walk = json_walk(array); json_next(&walk);)
		if (!left--)
			return walk.value;
	return NO_SPAN;
}

static span member_named(struct record *record, span object, span name)
{
	struct buffer *terminated = empty_scratch(record);
	buffer_add(terminated, name);
	return json_member(object, buffer_string(terminated));
}

span record_get_path(struct record *record, span path)
{
	/* At each level, a name that itself holds dots comes first. */
	struct field *whole = record_find(record, path);
	if (whole)
		return record_value(record, whole);
	span value =
		record_value(record, record_find(record, span_cut(&path, '.')));
	while (path.data && value.data) {
		span member = member_named(record, value, path);
		if (member.data)
			return member;
		span step = span_cut(&path, '.');
		value = json_type(value) == JSON_ARRAY && step.size
				? array_item(value, step)
				: member_named(record, value, step);
	}
	return value;
}

span record_field_text(struct record *record, struct field *field)
{
	if (!field)
		return NO_SPAN;
	if (!field->text.data)
		field->text = json_text(field->value, &record->arena);
	return field->text;
}

bool record_take_text(struct record *record, const char *name,
		      struct buffer *out)
{
	const struct field *field = record_find(record, span_of(name));
	record->ahead.name = span_of(name);
	out->size = 0;
	if (!field ||
	    (!field->text.data && json_type(field->value) != JSON_STRING))
		return false;
	if (field->text.data) {
		buffer_add(out, field->text);
	} else if (field->value.data == record->ahead.source) {
		buffer_swap(out, &record->ahead.text);
		record->ahead.source = NULL;
	} else {
		json_add_text(out, field->value);
	}
	return true;
}

span record_link(struct record *record)
{
	span href = record_text(record, "href");
	return href.size ? href : record_text(record, "url");
}

static void put(struct record *record, const char *name, span json, span text)
{
	struct field changed = {span_of(name), json, text};
	struct field *field = record_find(record, changed.name);
	if (field)
		*field = changed;
	else
		vector_push(&record->fields, changed);
}

void record_set(struct record *record, const char *name, span json)
{
	put(record, name,
	    json.data ? arena_copy(&record->arena, json) : span_of("null"),
	    NO_SPAN);
}

void record_lend_text(struct record *record, const char *name, span text)
{
	put(record, name, text.data ? NO_SPAN : span_of("null"), text);
}

void record_set_text(struct record *record, const char *name, span text)
{
	record_lend_text(record, name, arena_copy(&record->arena, text));
}

void record_set_integer(struct record *record, const char *name, int64_t number)
{
	buffer_add_integer(empty_scratch(record), number);
	put(record, name, arena_take(&record->arena, &record->scratch),
	    NO_SPAN);
}

void record_set_decimal(struct record *record, const char *name, double number,
			int places)
{
	/* printf's "%f" takes longer than the rest of a link record. */
	int64_t scale = 1;
	for (int i = 0; i < places; i++)
		scale *= 10;
	int64_t scaled = (int64_t)(fabs(number) * (double)scale + 0.5);
	struct buffer *digits = empty_scratch(record);
	if (number < 0 && scaled)
		buffer_add_byte(digits, '-');
	buffer_add_integer(digits, scaled / scale);
	if (scaled % scale)
		buffer_add_byte(digits, '.');
	while ((scaled %= scale))
		buffer_add_byte(digits, (char)('0' + scaled / (scale /= 10)));
	put(record, name, arena_take(&record->arena, &record->scratch),
	    NO_SPAN);
}

void record_set_boolean(struct record *record, const char *name, bool truth)
{
	put(record, name, span_of(truth ? "true" : "false"), NO_SPAN);
}

void record_remove(struct record *record, const char *name)
{
	span unwanted = span_of(name);
	size_t kept = 0;
	vector_each(field, &record->fields)
		if (!field_is_named(field, unwanted))
			record->fields.items[kept++] = *field;
	record->fields.count = kept;
}

void record_rename(struct record *record, const char *name, span new_name)
{
	span old_name = span_of(name);
	vector_each(field, &record->fields)
		if (field_is_named(field, old_name))
			field->name = new_name;
}

/* Whether all eight bytes lie from `_` to `z`. Only those get the top bit. */
static inline bool are_usual_in_name(uint64_t bytes)
{
	const uint64_t each = 0x0101010101010101, tops = 0x80 * each;
	uint64_t within = (bytes + (0x80 - '_') * each) &
			  ~(bytes + (0x7F - 'z') * each) & ~bytes;
	return (within & tops) == tops;
}

/*
 * Nearly every name is a short word in lower case. Copies such a one as two
 * pieces that may overlap, and returns false for any other.
 */
static inline bool copy_usual_name(char *to, span name)
{
	if (name.size >= 8 && name.size <= 16) {
		uint64_t first, last;
		memcpy(&first, name.data, 8);
		memcpy(&last, name.data + name.size - 8, 8);
		memcpy(to, &first, 8);
		memcpy(to + name.size - 8, &last, 8);
		return are_usual_in_name(first) && are_usual_in_name(last);
	}
	if (name.size < 4 || name.size > 16)
		return false;
	uint32_t first, last;
	memcpy(&first, name.data, 4);
	memcpy(&last, name.data + name.size - 4, 4);
	memcpy(to, &first, 4);
	memcpy(to + name.size - 4, &last, 4);
	return are_usual_in_name((uint64_t)first << 32 | last);
}

/* Adds the name in quotes, and a colon. */
static inline void add_name(struct buffer *out, span name)
{
	char *to = buffer_reserve(out, name.size + 3);
	if (!copy_usual_name(to + 1, name)) {
		json_add_string(out, name);
		buffer_add_byte(out, ':');
		return;
	}
	out->size += name.size + 3;
	to[0] = '"';
	to[name.size + 1] = '"';
	to[name.size + 2] = ':';
}

/* Whether the name and value still lie together, as they were read. */
static inline bool is_untouched(const struct field *field)
{
	const char *end = span_end(field->name);
	return (uintptr_t)field->value.data - (uintptr_t)end == 2 &&
	       *end == '"';
}

void record_write(const struct record *record, struct buffer *out)
{
	buffer_add_byte(out, '{');
	vector_each(field, &record->fields) {
		if (field != record->fields.items)
			buffer_add_byte(out, ',');
		if (is_untouched(field)) {
			buffer_add(out, span_between(field->name.data - 1,
						     span_end(field->value)));
			continue;
		}
		add_name(out, field->name);
		if (field->value.data)
			buffer_add(out, field->value);
		else
			json_add_string(out, field->text);
	}
	buffer_add_byte(out, '}');
}
