/* The arguments of wash-select that would give the columns of --rows. */
#ifndef WASH_ROW_OPTIONS_H
#define WASH_ROW_OPTIONS_H

#include "extract/rows/rows.h"

/*
 * Adds the selector and a --field for each column that most of its matches
 * have, quoted for a shell. `rows` is working memory.
 */
void row_options_add(struct buffer *out, struct rows *rows, struct page *page,
		     struct record *input, const hit_list *matches,
		     span selector);

#endif
