/* Elements by number, and what the HTML standard says of each. */
#ifndef WASH_TAG_H
#define WASH_TAG_H

#include <stdint.h>

#include "core/span.h"

enum tag {
	TAG_DOCUMENT,
	TAG_TEXT,
	TAG_OTHER, /* any element that is not listed */
#define TAG(identifier, name, traits) TAG_##identifier,
#include "web/html/tags.inc"
#undef TAG
	TAG_COUNT
};

enum tag_trait {
	TRAIT_BLOCK = 1 << 0, /* its edges separate words; <br> and cells too */
	TRAIT_VOID = 1 << 1,  /* has no content and no end tag */
	TRAIT_UNSEEN = 1 << 2, /* its content is not text of the page */
	TRAIT_HEADING = 1 << 3,
	/* The rest are groups that the standard's tree construction uses. */
	TRAIT_SPECIAL = 1 << 4,
	TRAIT_FORMATTING = 1 << 5,
	TRAIT_SCOPE = 1 << 6,
	TRAIT_IMPLIED_END = 1 << 7,
	TRAIT_CONTAINER = 1 << 8,
	TRAIT_LEAVES_FOREIGN = 1 << 9,
	TRAIT_HEAD_CONTENT = 1 << 10,
	TRAIT_TABLE_PART = 1 << 11,
};

extern const uint16_t tag_traits[TAG_COUNT];

/* Whether the tag has any of the traits. */
static inline bool tag_has(enum tag tag, unsigned traits)
{
	return tag_traits[tag] & traits;
}

static inline bool tag_is_cell(enum tag tag)
{
	return tag == TAG_TD || tag == TAG_TH;
}

/* In lower case; empty for the first three. */
const char *tag_name(enum tag tag);

/* Ignores case. */
enum tag tag_find(span name);

/* As tag_find, and faster, where 16 bytes can be read from the name's start. */
enum tag tag_find_padded(span name);

#endif
