#ifndef WASH_EXPLAIN_H
#define WASH_EXPLAIN_H

#include "extract/body/body.h"

/*
 * Adds a whole HTML page that shows each block with its score, what was kept,
 * and a selector for it. Of the page itself it holds only escaped text.
 */
void body_explain(struct buffer *out, const struct body *body,
		  struct page *page, const struct title *title);

#endif
