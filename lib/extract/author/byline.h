/* Names, in the words that pages put around them. */
#ifndef WASH_BYLINE_H
#define WASH_BYLINE_H

#include "core/span.h"

/*
 * What follows a label such as "By", "Autor:" or "记者", or absent if the text
 * has none.
 */
span byline_after_label(span text);

/*
 * The name or names at the start of a text, without a label before them or a
 * date or role after. Absent if it reads as no name.
 */
span byline_name(span text);

/* As byline_name, for text that only a label marks: it must be capitalised. */
span byline_proper_name(span text);

/*
 * Takes the next name off a list with commas and "and". It may be empty. After
 * the last, `*names` is absent.
 */
span byline_cut_name(span *names);

/* Whether a name looks like a person's in full, and not an organisation's. */
bool byline_is_person(span name);

/* Whether a name is a site's, as "example.com" is. */
bool byline_is_host(span name);

/* Whether the text is names and nothing else, of which the last is whole. */
bool byline_ends_with_name(span text);

/* Whether the text starts with a comma or an "and". */
bool byline_starts_with_joint(span text);

#endif
