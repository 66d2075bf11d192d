/*
 * The allow-list: the only elements and attributes in the HTML that wash writes
 * for others to show. The functions that add write nothing for any other. URLs
 * must have passed page/address.h.
 */
#ifndef WASH_SAFE_HTML_H
#define WASH_SAFE_HTML_H

#include "core/buffer.h"
#include "web/html/tag.h"

enum safe_attribute {
	SAFE_HREF,
	SAFE_SRC,
	SAFE_ALT,
	SAFE_START,
	SAFE_REVERSED,
	SAFE_VALUE,
	SAFE_COLSPAN,
	SAFE_ROWSPAN,
	SAFE_CLASS, /* only one, which starts with "language-" */
};

bool safe_html_allows(enum tag tag);

/* A bit for each attribute that the element may have. */
unsigned safe_html_attributes(enum tag tag);
const char *safe_html_attribute_name(enum safe_attribute attribute);

void safe_html_open(struct buffer *out, enum tag tag);

/* Adds to the start tag that `out` ends with. An absent value adds nothing. */
void safe_html_add_attribute(struct buffer *out, enum tag tag,
			     enum safe_attribute attribute, span value);

/* A void element has no end tag. */
void safe_html_close(struct buffer *out, enum tag tag);

#endif
