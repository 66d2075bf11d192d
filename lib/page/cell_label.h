/* What a table's cell says when it shows no text. */
#ifndef WASH_CELL_LABEL_H
#define WASH_CELL_LABEL_H

#include "page/page.h"

/*
 * The label of its first picture or icon, its words for screen readers, or the
 * value of its form control, as clean text; or absent.
 */
span page_cell_label(struct page *page, node_id cell);

/* The option that a <select> shows: the selected one, or else the first. */
node_id page_shown_option(const struct document *document, node_id menu);

#endif
