/* The inside of a passage as Markdown. Only markdown.c needs this. */
#ifndef WASH_MARKDOWN_INLINE_H
#define WASH_MARKDOWN_INLINE_H

#include "extract/outline/outline.h"

/*
 * Adds the passage that `opening` starts, and returns the piece that closes it.
 * What means something only at the start of a line is not escaped yet.
 */
const struct piece *markdown_add_passage(struct buffer *out,
					 const struct outline *outline,
					 const struct piece *opening,
					 bool in_cell);

/* The length of the longest run of backticks in the text. */
size_t markdown_backticks(span text);

#endif
