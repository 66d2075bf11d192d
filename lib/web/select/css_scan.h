/* The words, strings and numbers of CSS. */
#ifndef WASH_CSS_SCAN_H
#define WASH_CSS_SCAN_H

#include "core/arena.h"
#include "core/buffer.h"

/* After a fault the scanner stands at the end, so every loop stops. */
struct scanner {
	const char *at, *end;
	const char *cause, *fault; /* the first; or NULL */
	struct arena *arena;       /* takes the results */
	struct buffer word;
};

void scan_fail_at(struct scanner *scanner, const char *place,
		  const char *cause);

static inline void scan_fail(struct scanner *scanner, const char *cause)
{
	scan_fail_at(scanner, scanner->at, cause);
}

/* The byte `ahead` places on, or 0 past the end. */
static inline char scan_peek(const struct scanner *scanner, size_t ahead)
{
	return ahead < (size_t)(scanner->end - scanner->at) ? scanner->at[ahead]
							    : '\0';
}

static inline bool scan_is_at(const struct scanner *scanner, const char *bytes)
{
	for (char next = scan_peek(scanner, 0); *bytes; bytes++)
		if (*bytes == next)
			return true;
	return false;
}

/* Moves past `text` if it comes next, in either case. */
static inline bool scan_take(struct scanner *scanner, const char *text)
{
	if (!span_starts_nocase(span_between(scanner->at, scanner->end), text))
		return false;
	scanner->at += strlen(text);
	return true;
}

/* Skips white space and comments. Returns whether there was white space. */
bool scan_space(struct scanner *scanner);

/* These return the text unescaped and terminated, or absent if none is next. */
span scan_identifier(struct scanner *scanner);
span scan_string(struct scanner *scanner);

/* Unquoted text, up to the parenthesis that closes it. Never absent. */
span scan_bare_text(struct scanner *scanner);

int64_t scan_integer(struct scanner *scanner);
void scan_an_plus_b(struct scanner *scanner, int64_t *a, int64_t *b);

/* Adds a name with the escapes that make it an identifier. */
void css_add_identifier(struct buffer *out, span name);

/* Adds the cause, then the source, then a caret under the fault. */
void syntax_add_fault(struct buffer *out, span source, size_t offset,
		      const char *cause);

#endif
