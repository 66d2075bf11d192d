/* The one place where a page's character set is settled. */
#ifndef WASH_CHARSET_H
#define WASH_CHARSET_H

#include "core/buffer.h"

/*
 * Returns the page as valid UTF-8, without a BOM: either in `bytes` itself, or
 * in `storage`, which is emptied first. It goes by a BOM; else UTF-8 if the
 * bytes are valid; else the label in `content_type` (HTTP's header, or absent)
 * or in a <meta> or XML declaration; else by uchardet's guess.
 */
span charset_decode_page(span bytes, span content_type, struct buffer *storage);

/* The character set of the queries in that page's links; NULL for UTF-8. */
const char *charset_of_queries(span bytes, span content_type);

/* Adds a link, with its query escaped in that character set as browsers do. */
void charset_add_link(struct buffer *out, span link, const char *charset);

bool charset_has_utf16_bom(span bytes);

/* Whether the first bytes of a file show that it is no text at all. */
bool charset_is_binary(span bytes);

#endif
