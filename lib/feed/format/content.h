/* A record's `content`, which anyone may have written, made fit for a feed. */
#ifndef WASH_CONTENT_H
#define WASH_CONTENT_H

#include "page/page.h"

/*
 * Adds the HTML with only harmless elements and attributes, and its URLs
 * resolved against `link`, which may be empty. `page` is working memory.
 * Returns NULL, or why it cannot be read.
 */
const char *content_add_clean(struct buffer *out, span html, span link,
			      struct page *page);

#endif
