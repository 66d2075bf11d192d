/* Borrowed bytes, with no terminator. NULL data means "absent". */
#ifndef WASH_SPAN_H
#define WASH_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "core/ascii.h"

typedef struct {
	const char *data;
	size_t size;
} span;

#define NO_SPAN ((span){NULL, 0})
/* The two arguments of printf's "%.*s". */
#define SPAN_FORMAT(text) (int)(text).size, ((text).data ? (text).data : "")

static inline span span_of(const char *string)
{
	return (span){string, string ? strlen(string) : 0};
}

static inline span span_between(const char *start, const char *end)
{
	return (span){start, (size_t)(end - start)};
}

/* An absent span is empty, which the static analyser cannot know. */
static inline void span_assume_valid(span text)
{
	if (text.size && !text.data)
		__builtin_unreachable();
}

static inline const char *span_end(span text)
{
	return text.data ? text.data + text.size : NULL;
}

/* The first, unless it is empty. */
static inline span span_either(span first, span second)
{
	return first.size ? first : second;
}

/* The first `size` bytes, or all if there are fewer. */
static inline span span_head(span text, size_t size)
{
	return (span){text.data, size < text.size ? size : text.size};
}

/* What follows the first `size` bytes. */
static inline span span_skip(span text, size_t size)
{
	span_assume_valid(text);
	if (size >= text.size)
		return (span){span_end(text), 0};
	return (span){text.data + size, text.size - size};
}

static inline bool span_equal(span a, span b)
{
	span_assume_valid(a);
	return a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size));
}

/* The `_nocase` functions ignore the case of ASCII letters only. */
static inline bool span_equal_nocase(span a, span b)
{
	if (a.size != b.size)
		return false;
	for (size_t i = 0; i < a.size; i++)
		if (ascii_lower(a.data[i]) != ascii_lower(b.data[i]))
			return false;
	return true;
}

static inline bool span_is(span text, const char *string)
{
	return span_equal(text, span_of(string));
}

static inline bool span_is_nocase(span text, const char *string)
{
	return span_equal_nocase(text, span_of(string));
}

static inline bool span_starts(span text, const char *prefix)
{
	return span_is(span_head(text, strlen(prefix)), prefix);
}

static inline bool span_starts_nocase(span text, const char *prefix)
{
	return span_is_nocase(span_head(text, strlen(prefix)), prefix);
}

static inline bool span_ends(span text, const char *suffix)
{
	size_t size = strlen(suffix);
	return text.size >= size &&
	       span_is(span_skip(text, text.size - size), suffix);
}

static inline bool span_ends_nocase(span text, const char *suffix)
{
	size_t size = strlen(suffix);
	return text.size >= size &&
	       span_is_nocase(span_skip(text, text.size - size), suffix);
}

static inline bool span_starts_http(span text)
{
	return span_starts_nocase(text, "http://") ||
	       span_starts_nocase(text, "https://");
}

/* The `span_find` functions return the first occurrence, or NULL. */
static inline const char *span_find_byte(span text, char byte)
{
	return text.size ? memchr(text.data, byte, text.size) : NULL;
}

const char *span_find(span text, span wanted);
const char *span_find_nocase(span text, const char *wanted);

/* What follows the first `wanted`, or absent. */
span span_after(span text, const char *wanted);

/* What follows the last separator; the whole text if it has none. */
span span_after_last(span text, char separator);

/* The ASCII letters and digits that the text starts with. */
static inline span span_leading_alnum(span text)
{
	size_t size = 0;
	while (size < text.size && ascii_is_alnum(text.data[size]))
		size++;
	return span_head(text, size);
}

/* A terminated copy, which the caller frees. NULL for an absent text. */
char *span_duplicate(span text);

/* Orders by bytes, like strcmp. */
int span_compare(span a, span b);

static inline span span_trim_start(span text)
{
	while (text.size && ascii_is_space(*text.data))
		text = span_skip(text, 1);
	return text;
}

/* Drops ASCII white space from both ends. */
span span_trim(span text);

/*
 * Returns `*rest` up to the first separator and leaves in it what follows.
 * After the last part `*rest` is absent: `while (rest.data) span_cut(…)`.
 */
span span_cut(span *rest, char separator);

/* Takes the next run between white space; empty when there is none. */
span span_next_word(span *rest);

/* Whether it has one of the ASCII digits. */
bool span_has_digit(span text);

/* Whether a list separated by white space holds `word`, ignoring case. */
bool span_has_word(span list, span word);

/* The same, for a list in the program. */
static inline bool span_is_among(span word, const char *list)
{
	return span_has_word(span_of(list), word);
}

/* False if the text is empty, is not all digits, or is huge (past 2^56). */
bool span_read_number(span text, int base, uint64_t *number);

/* Takes the leading digits off `*rest`, as a number of at most `limit`. */
static inline uint32_t span_take_number(span *rest, uint32_t limit)
{
	uint64_t number = 0;
	for (; rest->size && ascii_is_digit(*rest->data);
	     *rest = span_skip(*rest, 1)) {
		number = number * 10 + (uint64_t)(*rest->data - '0');
		number = number < limit ? number : limit;
	}
	return (uint32_t)number;
}

#endif
