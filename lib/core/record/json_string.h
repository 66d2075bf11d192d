/* The inside of JSON strings, where nearly all of a page record's bytes are. */
#ifndef WASH_JSON_STRING_H
#define WASH_JSON_STRING_H

#include "core/record/json.h"
#include "core/simd.h"

/* Of 16 bytes, a bit for each quote, backslash and control character. */
static inline unsigned json_string_stops(const char *at)
{
	bytes16 bytes = simd_load(at);
	return simd_mask((bytes == '"') | (bytes == '\\') | (bytes < ' '));
}

/*
 * Given the text after an opening quote, returns its closing quote. Otherwise
 * sets `*error` and returns NULL. Unless `strict`, any escape or control
 * character is let through.
 */
const char *json_string_end(span rest, bool strict, const char **error);

/*
 * Decodes such a text up to its closing quote, or to the first byte that is not
 * valid, and returns where it stopped.
 */
const char *json_string_decode(struct buffer *out, span rest);

#endif
