/* What the two Markdown formats share. */
#ifndef WASH_MARKDOWN_DOCUMENT_H
#define WASH_MARKDOWN_DOCUMENT_H

#include "feed/format/format.h"

/*
 * Adds the record's title and body, and with `has_byline` its author, date and
 * link between them. Returns NULL, or why the body cannot be written.
 */
const char *markdown_document_add(struct buffer *out,
				  const struct format_settings *settings,
				  struct encoder *encoder,
				  struct record *record, bool has_byline);

#endif
