/* Finds marks in Markdown that has been written already. */
#ifndef WASH_MARKDOWN_SCAN_H
#define WASH_MARKDOWN_SCAN_H

#include "core/buffer.h"

/*
 * Takes what comes before the next `mark` that is neither escaped nor in code.
 * `*rest` then starts with that mark, or is empty.
 */
span markdown_take_until(span *rest, char mark);

/* Adds a text whose notes are to follow `*note_count` others, and updates that.
 */
void markdown_add_renumbered(struct buffer *out, span text,
			     uint64_t *note_count);

#endif
