#include "core/record/json.h"

#include <stdlib.h>

#include "core/limits.h"
#include "core/record/json_string.h"

static inline void skip_space(struct json_walk *walk)
{
	while (walk->at != walk->end && ascii_is_space(*walk->at) &&
	       *walk->at != '\f')
		walk->at++;
}

static inline bool take(struct json_walk *walk, char wanted)
{
	if (walk->at == walk->end || *walk->at != wanted)
		return false;
	walk->at++;
	return true;
}

static bool fail(struct json_walk *walk, const char *error)
{
	walk->error = walk->at == walk->end ? "it is cut short" : error;
	return false;
}

static inline bool skip_string(struct json_walk *walk)
{
	/* Most strings have no escape, and are too short to be worth a call. */
	const char *at = walk->at;
	for (; walk->end - at >= 16; at += 16) {
		unsigned stops = json_string_stops(at);
		if (!stops)
			continue;
		at += __builtin_ctz(stops);
		if (*at != '"')
			break;
		walk->at = at + 1;
		return true;
	}
	const char *quote = json_string_end(span_between(at, walk->end),
					    walk->strict, &walk->error);
	if (quote)
		walk->at = quote + 1;
	return quote;
}

static bool skip_digits(struct json_walk *walk)
{
	const char *start = walk->at;
	while (walk->at != walk->end && ascii_is_digit(*walk->at))
		walk->at++;
	return walk->at != start || fail(walk, "a bad number");
}

static bool skip_number(struct json_walk *walk)
{
	take(walk, '-');
	if (!take(walk, '0') && !skip_digits(walk))
		return false;
	if (take(walk, '.') && !skip_digits(walk))
		return false;
	if (!take(walk, 'e') && !take(walk, 'E'))
		return true;
	if (!take(walk, '+'))
		take(walk, '-');
	return skip_digits(walk);
}

static inline bool take_word(struct json_walk *walk, const char *word)
{
	if (!span_starts(span_between(walk->at, walk->end), word))
		return false;
	walk->at += strlen(word);
	return true;
}

static bool next_within(struct json_walk *walk, int depth);

static bool skip_container(struct json_walk *walk, int depth)
{
	if (depth >= JSON_DEPTH_LIMIT)
		return fail(walk, "it is nested more than 512 deep");
	struct json_walk inner = json_walk(span_between(walk->at, walk->end));
	inner.strict = walk->strict;
	while (next_within(&inner, depth + 1))
		;
	json_resume(walk, &inner);
	return !inner.error;
}

static bool skip_other(struct json_walk *walk, int depth)
{
	switch (json_type(span_between(walk->at, walk->end))) {
	case JSON_NUMBER:
		return skip_number(walk);
	case JSON_ARRAY:
	case JSON_OBJECT:
		return skip_container(walk, depth);
	default:
		return take_word(walk, "null") || take_word(walk, "true") ||
		       take_word(walk, "false") ||
		       fail(walk, "a value is missing or misspelt");
	}
}

static inline bool skip_value(struct json_walk *walk, int depth)
{
	return take(walk, '"') ? skip_string(walk) : skip_other(walk, depth);
}

static inline bool read_name(struct json_walk *walk)
{
	if (!take(walk, '"'))
		return fail(walk, "a name in double quotes is missing");
	const char *start = walk->at;
	if (!skip_string(walk))
		return false;
	walk->name = span_between(start, walk->at - 1);
	skip_space(walk);
	if (!take(walk, ':'))
		return fail(walk, "a colon is missing after a name");
	skip_space(walk);
	return true;
}

/* The usual way from one member to the next: `,"name":` with a short name. */
static inline bool take_compact_name(struct json_walk *walk)
{
	const char *at = walk->at;
	if (walk->closer != '}' || !walk->started || walk->end - at < 24 ||
	    memcmp(at, ",\"", 2) != 0)
		return false;
	span name = {at + 2, (size_t)__builtin_ctz(json_string_stops(at + 2) |
						   1U << 16)};
	at = span_end(name);
	if (memcmp(at, "\":", 2) != 0 || (unsigned char)at[2] <= ' ')
		return false;
	walk->name = name;
	walk->at = at + 2;
	return true;
}

static bool reach_any_value(struct json_walk *walk)
{
	skip_space(walk);
	if (take(walk, walk->closer)) {
		walk->closer = '\0';
		return false;
	}
	if (walk->started && !take(walk, ','))
		return fail(walk, "a comma or a closing bracket is missing");
	walk->started = true;
	skip_space(walk);
	if (!walk->strict && take(walk, walk->closer)) {
		walk->closer = '\0';
		return false;
	}
	return walk->closer != '}' || read_name(walk);
}

static inline bool reach_value(struct json_walk *walk)
{
	return walk->closer && !walk->error &&
	       (take_compact_name(walk) || reach_any_value(walk));
}

static inline bool take_value(struct json_walk *walk, int depth)
{
	const char *start = walk->at;
	if (!skip_value(walk, depth))
		return false;
	walk->value = span_between(start, walk->at);
	return true;
}

static bool next_within(struct json_walk *walk, int depth)
{
	return reach_value(walk) && take_value(walk, depth);
}

bool json_next(struct json_walk *walk)
{
	return next_within(walk, 1);
}

bool json_next_start(struct json_walk *walk)
{
	if (!reach_value(walk))
		return false;
	walk->value = span_between(walk->at, walk->end);
	return true;
}

bool json_take_value(struct json_walk *walk)
{
	return take_value(walk, 1);
}

void json_resume(struct json_walk *walk, const struct json_walk *inner)
{
	walk->at = inner->at;
	walk->error = inner->error;
}

struct json_walk json_walk(span container)
{
	struct json_walk walk = {.at = container.data,
				 .end = span_end(container)};
	if (take(&walk, '{'))
		walk.closer = '}';
	else if (take(&walk, '['))
		walk.closer = ']';
	return walk;
}

const char *json_check(span text)
{
	struct json_walk walk = {
		.at = text.data, .end = span_end(text), .strict = true};
	skip_space(&walk);
	if (!skip_value(&walk, 0))
		return walk.error;
	skip_space(&walk);
	return walk.at == walk.end ? NULL : "more text follows the value";
}

enum json_type json_type(span value)
{
	switch (value.size ? *value.data : '\0') {
	case '"':
		return JSON_STRING;
	case '{':
		return JSON_OBJECT;
	case '[':
		return JSON_ARRAY;
	case 'n':
		return JSON_NULL;
	case 't':
	case 'f':
		return JSON_BOOLEAN;
	case '-':
	case '0' ... '9':
		return JSON_NUMBER;
	default:
		return JSON_ABSENT;
	}
}

static bool name_is(span written, const char *name)
{
	if (!span_find_byte(written, '\\'))
		return span_is(written, name);
	struct buffer plain = {0};
	json_add_unescaped(&plain, written);
	bool same = span_is(buffer_span(&plain), name);
	buffer_free(&plain);
	return same;
}

span json_member(span object, const char *name)
{
	if (json_type(object) != JSON_OBJECT)
		return NO_SPAN;
	for (struct json_walk walk = json_walk(object); json_next(&walk);)
		if (name_is(walk.name, name))
			return walk.value;
	return NO_SPAN;
}

static span inside_quotes(span string)
{
	if (json_type(string) != JSON_STRING || string.size < 2)
		return NO_SPAN;
	return (span){string.data + 1, string.size - 2};
}

void json_add_text(struct buffer *out, span string)
{
	json_add_unescaped(out, inside_quotes(string));
}

span json_text(span value, struct arena *arena)
{
	return json_unescape(inside_quotes(value), arena);
}

span json_unescape(span escaped, struct arena *arena)
{
	if (!span_find_byte(escaped, '\\'))
		return escaped;
	/* Unescaping never lengthens, so this buffer does not try to grow. */
	struct buffer text = {.capacity = escaped.size + 1};
	text.data = arena_allocate(arena, text.capacity + BUFFER_PADDING);
	json_add_unescaped(&text, escaped);
	return buffer_span(&text);
}

bool json_number(span value, double *number)
{
	char digits[400];
	if (json_type(value) != JSON_NUMBER || value.size >= sizeof digits)
		return false;
	*(char *)mempcpy(digits, value.data, value.size) = '\0';
	*number = strtod(digits, NULL);
	return true;
}

void json_add_compact(struct buffer *out, span value)
{
	struct json_walk walk = {.at = value.data, .end = span_end(value)};
	for (skip_space(&walk); walk.at != walk.end; skip_space(&walk)) {
		const char *start = walk.at++;
		if (*start == '"')
			skip_string(&walk);
		buffer_add(out, span_between(start, walk.at));
	}
}
