/* Preformatted text, such as a program. */
#ifndef WASH_CODE_BLOCK_H
#define WASH_CODE_BLOCK_H

#include "page/page.h"

/*
 * Adds the element's text with its line breaks and indentation. Returns it, in
 * `out`, without blank lines at either end.
 */
span code_block_add(struct buffer *out, struct page *page, node_id pre);

/* The name of its language, in letters, digits and `+#-`; or absent. */
span code_block_language(const struct document *document, node_id pre);

#endif
