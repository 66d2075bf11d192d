/* libxml2's writer, made safe: any text gives well-formed XML. */
#ifndef WASH_XML_H
#define WASH_XML_H

#include "core/buffer.h"

struct xml;

/* Opens libxml2. Call it before any thread starts, and before the rest. */
void xml_load(void);

/* Starts a document. */
struct xml *xml_new(void);
void xml_free(struct xml *xml);

/* Moves what has been written so far to `out`, or drops it for NULL. */
void xml_flush(struct xml *xml, struct buffer *out);

/* Whether a terminated text may name an element. */
bool xml_is_name(span name);

void xml_open(struct xml *xml, const char *name);
void xml_attribute(struct xml *xml, const char *name, span value);
void xml_text(struct xml *xml, span text);
void xml_close(struct xml *xml);

/* An element that holds the text; nothing at all if the text is empty. */
void xml_element(struct xml *xml, const char *name, span text);

#endif
