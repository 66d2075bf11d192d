/* A table cell's value, as one line of text. */
#ifndef WASH_CELL_TEXT_H
#define WASH_CELL_TEXT_H

#include "page/page.h"

/*
 * Adds what a reader sees, without sort keys and the marks of notes. A cell
 * that shows only a picture or an icon gives its label.
 */
void cell_add_text(struct buffer *out, struct page *page, node_id cell);

#endif
