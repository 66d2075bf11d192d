/*
 * React sends the slow parts of a page last, hidden, for a script to put where
 * a <template> holds their place. This does that script's work.
 */
#ifndef WASH_STREAMED_H
#define WASH_STREAMED_H

#include "web/html/document.h"

bool streamed_is_placeholder(const struct document *document, node_id template);

/* All node ids change. */
void streamed_place(struct document *document);

#endif
