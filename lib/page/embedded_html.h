/* Strings in JSON-LD, scripts or records, which may be HTML or plain text. */
#ifndef WASH_EMBEDDED_HTML_H
#define WASH_EMBEDDED_HTML_H

#include "core/buffer.h"

/* Or else it is plain text, which may well mention a <tag>. */
bool embedded_html_is_markup(span text);

/*
 * Adds such a string as HTML. Markup stays, even if a template has escaped it,
 * and the lines of plain text become paragraphs.
 */
void embedded_html_add(struct buffer *out, span text);

#endif
