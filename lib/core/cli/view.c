#include "core/cli/view.h"

#include "core/record/fields.h"
#include "core/utf8.h"

enum { LONGEST_STRING = 400, MOST_ITEMS = 10, LONGEST_INLINE = 64 };

#define NAME_COLOUR "1;34"
#define STRING_COLOUR "32"
#define NUMBER_COLOUR "36"
#define FAINT "2"

struct view {
	struct buffer *out;
	struct buffer text, quoted;
	bool colour;
};

static void add_coloured(struct view *view, const char *colour, span text)
{
	if (view->colour)
		buffer_printf(view->out, "\033[%sm", colour);
	buffer_add(view->out, text);
	if (view->colour)
		buffer_add_string(view->out, "\033[0m");
}

static void add_omission(struct view *view, size_t count, const char *what)
{
	view->quoted.size = 0;
	buffer_printf(&view->quoted, "… %zu more %s", count, what);
	add_coloured(view, FAINT, buffer_span(&view->quoted));
}

/* Escaping the text afresh is what keeps controls off the terminal. */
static void add_string(struct view *view, const char *colour, span text)
{
	span shown = text.size > LONGEST_STRING * 5 / 4
			     ? utf8_head(text, LONGEST_STRING)
			     : text;
	view->quoted.size = 0;
	json_add_string(&view->quoted, shown);
	add_coloured(view, colour, buffer_span(&view->quoted));
	if (shown.size < text.size)
		add_omission(view, utf8_count(span_skip(text, shown.size)),
			     "characters");
}

static void add_escaped(struct view *view, const char *colour, span escaped)
{
	view->text.size = 0;
	json_add_unescaped(&view->text, escaped);
	add_string(view, colour, buffer_span(&view->text));
}

static void add_break(struct view *view, size_t depth)
{
	buffer_add_byte(view->out, '\n');
	buffer_add_repeated(view->out, ' ', 2 * depth);
}

static void add_value(struct view *view, span value, size_t depth);

static void add_container(struct view *view, span value, size_t depth)
{
	bool is_object = json_type(value) == JSON_OBJECT;
	bool on_one_line = value.size <= LONGEST_INLINE;
	size_t count = 0;
	buffer_add_byte(view->out, *value.data);
	for (struct json_walk walk = json_walk(value); json_next(&walk);) {
		if (++count > MOST_ITEMS && !is_object && !on_one_line)
			continue;
		if (count > 1)
			buffer_add_string(view->out, on_one_line ? ", " : ",");
		if (!on_one_line)
			add_break(view, depth + 1);
		if (is_object) {
			add_escaped(view, NAME_COLOUR, walk.name);
			buffer_add_string(view->out, ": ");
		}
		add_value(view, walk.value, depth + 1);
	}
	if (count > MOST_ITEMS && !is_object && !on_one_line) {
		add_break(view, depth + 1);
		add_omission(view, count - MOST_ITEMS, "items");
	}
	if (!on_one_line)
		add_break(view, depth);
	buffer_add_byte(view->out, is_object ? '}' : ']');
}

static void add_value(struct view *view, span value, size_t depth)
{
	enum json_type type = json_type(value);
	if (type == JSON_STRING)
		add_escaped(view, STRING_COLOUR,
			    (span){value.data + 1, value.size - 2});
	else if (type == JSON_ARRAY || type == JSON_OBJECT)
		add_container(view, value, depth);
	else
		add_coloured(view, type == JSON_NULL ? FAINT : NUMBER_COLOUR,
			     value);
}

void view_add_record(struct buffer *out, struct record *record, bool colour)
{
	struct view view = {.out = out, .colour = colour};
	buffer_add_byte(out, '{');
	size_t shown = 0;
	vector_each(field, &record->fields) {
		if (field_is_bookkeeping(field->name))
			continue;
		if (shown++)
			buffer_add_byte(out, ',');
		add_break(&view, 1);
		add_string(&view, NAME_COLOUR, field->name);
		buffer_add_string(out, ": ");
		add_value(&view, record_value(record, field), 1);
	}
	buffer_add_string(out, shown ? "\n}" : "}");
	buffer_free(&view.text);
	buffer_free(&view.quoted);
}
