#include "select/names.h"

#include "base/memory.h"

/* These are sorted, for a binary search. */
static const char passing_words[][12] = {
	"active", "animated", "author", "category",   "css",        "current",
	"even",   "first",    "format", "has",        "instock",    "is",
	"jsx",    "last",     "lazy",   "lazyload",   "lazyloaded", "loaded",
	"ng",     "odd",      "open",   "outofstock", "sc",         "selected",
	"status", "svelte",   "tag",
};
static const char layout_words[][12] = {
	"absolute", "align",      "aspect",   "bg",        "block",
	"border",   "bottom",     "clear",    "clearfix",  "col",
	"cursor",   "d",          "duration", "fixed",     "flex",
	"float",    "font",       "gap",      "group",     "grow",
	"h",        "hidden",     "inline",   "items",     "justify",
	"large",    "leading",    "left",     "lg",        "m",
	"max",      "mb",         "md",       "medium",    "min",
	"ml",       "mr",         "mt",       "mx",        "my",
	"no",       "object",     "opacity",  "overflow",  "p",
	"pb",       "pl",         "position", "pr",        "pt",
	"pull",     "px",         "py",       "relative",  "right",
	"rounded",  "self",       "shadow",   "shrink",    "sm",
	"small",    "space",      "text",     "tracking",  "transition",
	"truncate", "tw",         "u",        "underline", "uppercase",
	"w",        "whitespace", "xl",       "xs",        "z",
};

static int compare_word(const void *word, const void *entry)
{
	return span_compare(*(const span *)word, span_of(entry));
}

#define IS_LISTED(word, list)                                                  \
	bsearch(&(word), list, COUNT_OF(list), sizeof *(list), compare_word)

static bool is_separator(char c)
{
	return c == '-' || c == '_';
}

static span next_part(span *rest)
{
	size_t size = 0;
	while (size < rest->size && !is_separator(rest->data[size]))
		size++;
	span part = span_head(*rest, size);
	*rest = span_skip(*rest, size + 1);
	return part;
}

/* Words have vowels, and seldom a digit or a capital close after another. */
static bool is_generated(span part)
{
	size_t digits = 0, consonants = 0, capital = 0;
	for (size_t i = 0; i < part.size; i++) {
		char c = part.data[i];
		bool is_letter = ascii_is_letter(c);
		digits += ascii_is_digit(c);
		consonants =
			is_letter && !ascii_is_upper(c) && !strchr("aeiouy", c)
				? consonants + 1
				: 0;
		if (digits >= 3 || consonants >= 5 ||
		    (is_letter && digits && part.size > 3))
			return true;
		if (!ascii_is_upper(c))
			continue;
		if (capital && i + 1 - capital <= 2 && part.size > 3)
			return true;
		capital = i + 1;
	}
	return false;
}

enum name_kind name_kind(span name)
{
	enum { LONGEST = 60 };
	if (!name.size || name.size > LONGEST)
		return NAME_PASSING;
	bool has_digit = false;
	for (size_t i = 0; i < name.size; i++) {
		char c = name.data[i];
		if (!ascii_is_alnum(c) && !is_separator(c) &&
		    (unsigned char)c < 0x80)
			return NAME_PASSING;
		has_digit |= ascii_is_digit(c);
	}
	span rest = name, first = next_part(&rest);
	/* "tag" alone is a thing, and "tag-sport" is a state of one. */
	bool is_thing =
		!rest.size &&
		span_has_word(span_of("author category status tag text"),
			      first);
	if (is_thing)
		return NAME_MEANINGFUL;
	if (IS_LISTED(first, passing_words) || is_generated(first))
		return NAME_PASSING;
	while (rest.size)
		if (is_generated(next_part(&rest)))
			return NAME_PASSING;
	return has_digit || IS_LISTED(first, layout_words) ? NAME_LAYOUT
							   : NAME_MEANINGFUL;
}

span name_stem(span name)
{
	enum { SHORTEST_STEM = 6, SHORTEST_HASH = 5, LONGEST_HASH = 8 };
	if (name_kind(name) == NAME_MEANINGFUL)
		return NO_SPAN;
	for (size_t hash = SHORTEST_HASH;
	     hash <= LONGEST_HASH && hash + SHORTEST_STEM <= name.size;
	     hash++) {
		span stem = span_head(name, name.size - hash);
		if ((span_ends(stem, "__") || span_ends(stem, "--")) &&
		    name_kind(stem) == NAME_MEANINGFUL)
			return stem;
	}
	return NO_SPAN;
}
