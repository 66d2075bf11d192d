#include "page/roles/name_kind.h"

#include "page/roles/roles.h"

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

/* The humps of newsList are words, and those of kXhGzq are a letter or two. */
static bool has_short_humps(span part)
{
	enum { SHORTEST_HASH = 5, LONGEST_HASH = 8 };
	size_t start = 0, humps = 0, short_humps = 0;
	for (size_t i = 1; i <= part.size; i++) {
		if (i < part.size && !ascii_is_upper(part.data[i]))
			continue;
		humps++;
		short_humps += i - start <= 2;
		start = i;
	}
	return part.size >= SHORTEST_HASH && humps > 1 && short_humps &&
	       (part.size <= LONGEST_HASH || short_humps * 2 > humps + 1);
}

/* Words have vowels, and no digit inside them. */
static bool is_generated(span part)
{
	size_t digits = 0, consonants = 0;
	for (size_t i = 0; i < part.size; i++) {
		char c = part.data[i];
		bool is_letter = ascii_is_letter(c);
		bool is_consonant =
			is_letter && !ascii_is_upper(c) && !strchr("aeiouy", c);
		digits += ascii_is_digit(c);
		consonants = is_consonant ? consonants + 1 : 0;
		if (digits >= 3 || consonants >= 6 ||
		    (is_letter && digits && part.size > 3))
			return true;
	}
	return has_short_humps(part);
}

/* CSS modules end a name with two underscores and five random characters. */
static bool ends_in_module_hash(span name)
{
	enum { HASH = 5 };
	if (name.size < HASH ||
	    !span_ends(span_head(name, name.size - HASH), "__"))
		return false;
	for (size_t i = name.size - HASH; i < name.size; i++)
		if (ascii_is_upper(name.data[i]) ||
		    ascii_is_digit(name.data[i]))
			return true;
	return false;
}

enum name_kind name_kind(span name)
{
	enum { LONGEST = 60 };
	if (!name.size || name.size > LONGEST || ends_in_module_hash(name))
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
	role_set roles = roles_of_word(PART_CLASS_ROLE, first);
	if (!rest.size &&
	    (roles & CLASS_ROLE(VALUED) || span_is(first, "text")))
		return NAME_MEANINGFUL;
	if (roles & (CLASS_ROLE(GENERATED) | CLASS_ROLE(VALUED)) ||
	    roles_of_word(PART_ROLE, first) & ROLE(STATE) ||
	    is_generated(first))
		return NAME_PASSING;
	while (rest.size)
		if (is_generated(next_part(&rest)))
			return NAME_PASSING;
	return has_digit || roles & CLASS_ROLE(LAYOUT) ? NAME_LAYOUT
						       : NAME_MEANINGFUL;
}

span name_stem(span name)
{
	enum { SHORTEST_STEM = 6, SHORTEST_HASH = 5, LONGEST_HASH = 8 };
	if (!name.data || name_kind(name) == NAME_MEANINGFUL)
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
