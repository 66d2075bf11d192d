/*
 * A lazy JSON scanner. A value is the span of its own text: nothing is built,
 * and nothing is unescaped until it is asked for.
 */
#ifndef WASH_JSON_H
#define WASH_JSON_H

#include "core/arena.h"
#include "core/buffer.h"

enum json_type {
	JSON_ABSENT,
	JSON_NULL,
	JSON_BOOLEAN,
	JSON_NUMBER,
	JSON_STRING,
	JSON_ARRAY,
	JSON_OBJECT,
};

/* Checks that the text is one value. Returns NULL, or what is wrong. */
const char *json_check(span text);

/*
 * The functions below take values without white space around them. On text that
 * was not checked, such as a page's JSON-LD, they give what comes before the
 * first fault, and they accept raw line breaks in strings.
 */

enum json_type json_type(span value);

/* A walk over the items of an array or the members of an object. */
struct json_walk {
	span name; /* of a member: as written, without its quotes */
	span value;
	const char *error; /* why the walk stopped early, or NULL */
	const char *at, *end;
	char closer;
	bool strict, started;
};

/* for (struct json_walk w = json_walk(value); json_next(&w);) … */
struct json_walk json_walk(span container);
bool json_next(struct json_walk *walk);

/*
 * For reading nested values in one pass. json_next_start is json_next, but it
 * stops at the value's start, and `value` is all the text from there. Then
 * either json_take_value finishes the step, or the caller walks `value` to its
 * end and hands that walk to json_resume.
 */
bool json_next_start(struct json_walk *walk);
bool json_take_value(struct json_walk *walk);
void json_resume(struct json_walk *walk, const struct json_walk *inner);

/* The value of an object's member, or an absent span. */
span json_member(span object, const char *name);

/* Adds the text of a string value, or of a member's name. */
void json_add_text(struct buffer *out, span string);
void json_add_unescaped(struct buffer *out, span escaped);

/*
 * The text of a string value, and absent for any other. It lies in the value
 * itself if that has no escapes, and otherwise in the arena.
 */
span json_text(span value, struct arena *arena);
span json_unescape(span escaped, struct arena *arena);

/* Returns false for what is not a number. */
bool json_number(span value, double *number);

/* Adds the text as a JSON string, with U+FFFD in place of bad UTF-8. */
void json_add_string(struct buffer *out, span text);

/* Adds `,"name":"text"`, unless the text is empty. The name is not escaped. */
void json_add_member(struct buffer *out, const char *name, span text);

/* Adds a checked value without the white space between its parts. */
void json_add_compact(struct buffer *out, span value);

#endif
