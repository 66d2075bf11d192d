/* Which of the names in a page say what a thing is, and so are likely to last.
 */
#ifndef WASH_NAME_KIND_H
#define WASH_NAME_KIND_H

#include "core/span.h"

enum name_kind {
	NAME_MEANINGFUL, /* story, product-card */
	NAME_LAYOUT,     /* col-md-4, flex: shared with unrelated things */
	NAME_PASSING,    /* css-1x2k9f, post-1042, active */
};

/* Judges a class or an id. */
enum name_kind name_kind(span name);

/*
 * What is left of a name such as Card_title__x9Fk2 without the hash that a
 * build gave it, or absent if it is no such name.
 */
span name_stem(span name);

#endif
