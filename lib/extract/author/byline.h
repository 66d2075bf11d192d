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

/* What follows the label in an opening such as "本报讯（记者…）", or absent. */
span byline_in_dateline(span text);

/* Takes the name after an "and" off a list, and returns it; else absent. */
span byline_cut_last(span *names);

#endif
