#include "feed/format/front_matter.h"

#include "core/utf8.h"

/* YAML refuses these, or reads them as the end of a line. */
static bool needs_escape(uint32_t c)
{
	return c < ' ' || (c >= 0x7F && c < 0xA0) || c == 0x2028 ||
	       c == 0x2029 || c == 0xFEFF || c == 0xFFFE || c == 0xFFFF;
}

static void add_quoted(struct buffer *out, span text)
{
	buffer_add_byte(out, '"');
	for (const char *at = text.data, *end = span_end(text); at != end;) {
		uint32_t c = utf8_next(&at, end);
		if (c == '"' || c == '\\' || c == '\n')
			buffer_printf(out, "\\%c", c == '\n' ? 'n' : (char)c);
		else if (needs_escape(c))
			buffer_printf(out, "\\u%04X", c);
		else
			utf8_add(out, c);
	}
	buffer_add_byte(out, '"');
}

static void add_name(struct buffer *out, span name)
{
	bool is_plain =
		name.size && ascii_is_letter(*name.data) &&
		!span_is_among(name, "y n yes no on off true false null");
	for (size_t i = 0; i < name.size; i++)
		is_plain &= ascii_is_alnum(name.data[i]) || name.data[i] == '_';
	if (is_plain)
		buffer_add(out, name);
	else
		add_quoted(out, name);
	buffer_add_string(out, ": ");
}

static void add_value(struct buffer *out, span json, struct arena *arena)
{
	enum json_type type = json_type(json);
	if (type == JSON_STRING) {
		add_quoted(out, json_text(json, arena));
	} else if (type == JSON_ARRAY || type == JSON_OBJECT) {
		const char *separator = "";
		buffer_add_byte(out, *json.data);
		for (struct json_walk w = json_walk(json); json_next(&w);
		     separator = ", ") {
			buffer_add_string(out, separator);
			if (type == JSON_OBJECT)
				add_name(out, json_unescape(w.name, arena));
			add_value(out, w.value, arena);
		}
		buffer_add_byte(out, type == JSON_ARRAY ? ']' : '}');
	} else {
		buffer_add(out, json);
	}
}

static bool is_left_out(const struct record_kind *kind, span name)
{
	return field_is_bookkeeping(name) ||
	       (span_is_among(
			name,
			"text markdown content link_content html images channel place") &&
		field_find(name) != FIELD_USERS &&
		!kind_has_column(kind, field_find(name)));
}

void front_matter_add(struct buffer *out, struct record *record,
		      const struct record_kind *kind)
{
	buffer_add_string(out, "---\n");
	vector_each(field, &record->fields) {
		if (kind && is_left_out(kind, field->name))
			continue;
		add_name(out, field->name);
		add_value(out, record_value(record, field), &record->arena);
		buffer_add_byte(out, '\n');
	}
	buffer_add_string(out, "---\n\n");
}
