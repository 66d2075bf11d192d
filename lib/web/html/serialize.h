#ifndef WASH_SERIALIZE_H
#define WASH_SERIALIZE_H

#include "web/html/document.h"

/*
 * Adds text, made printable and with & < > and " escaped, fit for content or a
 * quoted value.
 */
void html_add_escaped(struct buffer *out, span text);

/* Adds an element's name in the case that a browser gives it. */
void html_add_name(struct buffer *out, const struct document *document,
		   node_id id);

/* The same for the name of one of its attributes. */
void html_add_attribute_name(struct buffer *out,
			     const struct document *document, node_id id,
			     size_t index);

/* Adds the node and all inside it as HTML. */
void html_add_outer(struct buffer *out, struct document *document, node_id id);

#endif
