#include "extract/state/script_values.h"

#include "core/utf8.h"

enum {
	VALUE_LIMIT = 500 * 1000,
	/* JSON in a string in JSON in a string is the most that pages have. */
	STRING_NESTING_LIMIT = 3,
	LEAST_NESTED_SIZE = 200,
	/* A longer string is moved to what refers to it, and not shared. */
	SHARED_SIZE = 64,
};

#define STREAM_PUSH "self.__next_f.push([1,"

/* A container that is being filled. */
struct holder {
	uint32_t id, last;
	int depth, nesting;
};

static struct script_value *at(struct script_values *values, uint32_t id)
{
	return &values->list.items[id];
}

static uint32_t add(struct script_values *values, struct holder *holder,
		    struct script_value value)
{
	uint32_t id = (uint32_t)values->list.count;
	vector_push(&values->list, value);
	if (holder->last)
		at(values, holder->last)->next = id;
	else
		at(values, holder->id)->first = id;
	if (span_find_byte(value.key, ':') || span_starts(value.key, "$"))
		table_add(&values->ids, value.key)->value = id;
	return holder->last = id;
}

/* Takes a string literal off `*rest`, and returns what is between its quotes.
 */
static span take_string(span *rest)
{
	char quote = *rest->data;
	size_t end = 1;
	/* A quote in a regular expression or a comment spoils only its line. */
	while (end < rest->size && rest->data[end] != quote &&
	       (rest->data[end] != '\n' || quote == '`'))
		end += rest->data[end] == '\\' ? 2 : 1;
	span inside = span_skip(span_head(*rest, end), 1);
	*rest = span_skip(*rest, end + 1);
	return inside;
}

/* JavaScript has JSON's escapes, and \xNN, and any other character's. */
static void add_unescaped(struct buffer *out, span text)
{
	size_t start = 0;
	for (size_t i = 0; i + 1 < text.size; i++) {
		if (text.data[i] != '\\' ||
		    strchr("\"\\/bfnrtu", text.data[++i]))
			continue;
		json_add_unescaped(out,
				   span_skip(span_head(text, i - 1), start));
		uint64_t code;
		start = i;
		if (text.data[i] == 'x' &&
		    span_read_number(span_head(span_skip(text, i + 1), 2), 16,
				     &code)) {
			utf8_add(out, (uint32_t)code);
			start += 3;
		}
	}
	json_add_unescaped(out, span_skip(text, start));
}

static span decode(struct script_values *values, span written)
{
	if (!span_find_byte(written, '\\'))
		return written;
	add_unescaped(&values->scratch, written);
	return arena_take(&values->page->document.arena, &values->scratch);
}

static void read_members(struct script_values *values, struct holder *holder,
			 span *rest);

static void read_container(struct script_values *values, struct holder *holder,
			   span key, span *rest)
{
	uint8_t type = *rest->data == '{' ? SCRIPT_OBJECT : SCRIPT_ARRAY;
	*rest = span_skip(*rest, 1);
	if (holder->depth == SCRIPT_DEPTH_LIMIT)
		return;
	struct holder inner = {
		add(values, holder, (struct script_value){key, .type = type}),
		0, holder->depth + 1, holder->nesting};
	read_members(values, &inner, rest);
}

static bool starts_as_json(span text)
{
	return span_starts(text, "{\"") || span_starts(text, "[{") ||
	       span_starts(text, "[[") || span_starts(text, "[\"");
}

static void add_string(struct script_values *values, struct holder *holder,
		       span key, span text)
{
	if (text.size < LEAST_NESTED_SIZE || !starts_as_json(text) ||
	    holder->nesting == STRING_NESTING_LIMIT) {
		add(values, holder,
		    (struct script_value){key, text, .type = SCRIPT_STRING});
		return;
	}
	holder->nesting++;
	read_container(values, holder, key, &text);
	holder->nesting--;
}

static bool is_name_part(char byte)
{
	return ascii_is_alnum(byte) || byte == '_' || byte == '$' ||
	       byte == '-';
}

static span take_name(span *rest)
{
	size_t size = 0;
	while (size < rest->size && is_name_part(rest->data[size]))
		size++;
	span name = span_head(*rest, size);
	*rest = span_skip(*rest, size);
	return name;
}

/* Reads up to the closing bracket. What is no literal is passed over. */
static void read_members(struct script_values *values, struct holder *holder,
			 span *rest)
{
	span key = NO_SPAN;
	while (rest->size && values->list.count < VALUE_LIMIT) {
		char byte = *rest->data;
		bool is_string = byte == '"' || byte == '\'' || byte == '`';
		if (byte == '{' || byte == '[') {
			read_container(values, holder, key, rest);
		} else if (is_string || is_name_part(byte)) {
			span text =
				is_string ? take_string(rest) : take_name(rest);
			*rest = span_trim_start(*rest);
			if (span_starts(*rest, ":") || span_starts(*rest, "="))
				key = text;
			else if (is_string)
				add_string(values, holder, key,
					   decode(values, text));
			else
				add(values, holder,
				    (struct script_value){key, text});
		} else {
			*rest = span_skip(*rest, 1);
			if ((byte == '}' || byte == ']') && holder->id)
				return;
			if (byte == ',' || byte == ';')
				key = NO_SPAN;
		}
	}
}

/*
 * React's stream has a row for each part: "1a:" and a line of JSON, or "1a:T",
 * a size, a comma and that much text. Others refer to it as "$1a" or "$L1a".
 */
static void read_stream(struct script_values *values, struct holder *root)
{
	struct arena *arena = &values->page->document.arena;
	span rest = arena_take(arena, &values->stream);
	while (rest.size && values->list.count < VALUE_LIMIT) {
		buffer_add_byte(&values->scratch, '$');
		buffer_add(&values->scratch, span_cut(&rest, ':'));
		span key = arena_take(arena, &values->scratch);
		uint64_t size;
		if (span_starts(rest, "T") &&
		    span_read_number(span_skip(span_cut(&rest, ','), 1), 16,
				     &size)) {
			add_string(values, root, key,
				   utf8_head(rest, (size_t)size));
			rest = span_skip(rest, (size_t)size);
			continue;
		}
		span line = span_cut(&rest, '\n');
		if (span_starts(line, "[") || span_starts(line, "{"))
			read_container(values, root, key, &line);
	}
}

static uint32_t target_of(struct script_values *values, uint32_t id)
{
	struct script_value *value = at(values, id);
	uint64_t number;
	if (value->type == SCRIPT_OTHER)
		return span_read_number(value->text, 10, &number) &&
				       number < values->numbered.count
			       ? values->numbered.items[number]
			       : 0;
	if (value->type != SCRIPT_STRING)
		return 0;
	/* Where numbers stand for values, a string names a type. */
	if (values->numbered.count) {
		value->text.size = 0;
		return 0;
	}
	values->scratch.size = 0;
	bool is_lazy = span_starts(value->text, "$L") && value->text.size < 16;
	if (is_lazy)
		buffer_printf(&values->scratch, "$%.*s",
			      SPAN_FORMAT(span_skip(value->text, 2)));
	struct table_entry *entry =
		table_find(&values->ids, is_lazy ? buffer_span(&values->scratch)
						 : value->text);
	values->scratch.size = 0;
	return entry ? (uint32_t)entry->value : 0;
}

/* Each target moves to the first reference to it, so the result is a tree. */
static void link_references(struct script_values *values, uint32_t id,
			    int depth)
{
	struct script_value *value = at(values, id);
	if (value->is_linked || depth > SCRIPT_DEPTH_LIMIT)
		return;
	value->is_linked = value->is_open = true;
	struct script_value *target = at(values, target_of(values, id));
	if (target != at(values, 0) && !target->is_open) {
		value->type = target->type;
		value->text = target->text;
		value->first = target->first;
		if (target->first || target->text.size > SHARED_SIZE)
			*target = (struct script_value){target->key,
							.next = target->next};
	}
	script_each_child(child, values, id)
		link_references(values, child, depth + 1);
	value->is_open = false;
}

/* Nuxt writes one flat array, in which each number is the place of a value. */
static void link_flat_array(struct script_values *values, uint32_t array)
{
	script_each_child(child, values, array)
		vector_push(&values->numbered, child);
	link_references(values, at(values, array)->first, 0);
	values->numbered.count = 0;
}

static void read_script(struct script_values *values, struct holder *root,
			span text)
{
	if (span_starts(text, STREAM_PUSH "\"")) {
		text = span_skip(text, strlen(STREAM_PUSH));
		add_unescaped(&values->stream, take_string(&text));
		return;
	}
	bool is_flat = span_starts(text, "[[\"") &&
		       span_find(span_head(text, 32), span_of("Reactive\",1]"));
	uint32_t first = (uint32_t)values->list.count;
	read_members(values, root, &text);
	if (is_flat && first + 1 < values->list.count)
		link_flat_array(values, first);
}

void script_values_read(struct script_values *values, struct page *page)
{
	const struct document *document = &page->document;
	struct holder root = {0};
	values->page = page;
	values->list.count = 0;
	table_clear(&values->ids);
	vector_push(&values->list,
		    (struct script_value){.type = SCRIPT_OBJECT});
	vector_each(id, &page->declarations) {
		span type = html_raw_attribute(document, *id, "type");
		if (html_tag(document, *id) == TAG_SCRIPT &&
		    html_end(document, *id) > *id + 1 &&
		    (!type.size || span_is(type, "module") ||
		     span_ends_nocase(type, "script") ||
		     span_ends_nocase(type, "/json")))
			read_script(
				values, &root,
				span_trim(html_raw_text(document, *id + 1)));
	}
	read_stream(values, &root);
	link_references(values, 0, 0);
}

void script_values_free(struct script_values *values)
{
	vector_free(&values->list);
	vector_free(&values->numbered);
	table_free(&values->ids);
	buffer_free(&values->scratch);
	buffer_free(&values->stream);
}
