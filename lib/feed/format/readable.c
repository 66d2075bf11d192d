#include "feed/format/readable.h"

enum { DEEPEST_READABLE = 3 }; /* deeper values are written as JSON text */

/* "ferry (3)" for {"word":"ferry","count":3}. */
static bool add_keyword(struct buffer *out, span object)
{
	struct json_walk w = json_walk(object);
	if (!json_next(&w) || !span_is(w.name, "word") ||
	    json_type(w.value) != JSON_STRING)
		return false;
	span word = w.value;
	if (!json_next(&w) || !span_is(w.name, "count"))
		return false;
	span count = w.value;
	if (json_next(&w))
		return false;
	json_add_text(out, word);
	buffer_add_string(out, " (");
	buffer_add(out, count);
	buffer_add_byte(out, ')');
	return true;
}

static void add_value(struct buffer *out, span value, int depth)
{
	enum json_type type = json_type(value);
	bool is_object = type == JSON_OBJECT;
	if (type == JSON_STRING) {
		json_add_text(out, value);
		return;
	}
	if (type == JSON_NULL || (is_object && add_keyword(out, value)))
		return;
	if ((!is_object && type != JSON_ARRAY) || depth == DEEPEST_READABLE) {
		json_add_compact(out, value);
		return;
	}
	/* Brackets only where the separators would not tell the parts apart. */
	bool brackets = depth > 1 || (depth == 1 && !is_object);
	if (brackets)
		buffer_add_byte(out, is_object ? '{' : '[');
	const char *separator = "";
	for (struct json_walk w = json_walk(value); json_next(&w);) {
		buffer_add_string(out, separator);
		separator = depth ? ", " : "; ";
		if (is_object) {
			json_add_unescaped(out, w.name);
			buffer_add_string(out, ": ");
		}
		add_value(out, w.value, depth + 1);
	}
	if (brackets)
		buffer_add_byte(out, is_object ? '}' : ']');
}

void readable_add(struct buffer *out, span value)
{
	add_value(out, value, 0);
}
