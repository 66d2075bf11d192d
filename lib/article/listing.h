/* Preformatted text, such as a program. */
#ifndef WASH_ARTICLE_LISTING_H
#define WASH_ARTICLE_LISTING_H

#include "body/body.h"

/*
 * Adds the element's text with its line breaks and indentation. Returns it, in
 * `out`, without blank lines at either end.
 */
span listing_add(struct buffer *out, const struct document *document,
		 const struct body *body, node_id pre);

/* The name of its language, in letters, digits and `+#-`; or absent. */
span listing_language(const struct document *document, node_id pre);

#endif
