/* The head of an HTTP message or a WARC record: a first line, then headers. */
#ifndef WASH_HTTP_HEAD_H
#define WASH_HTTP_HEAD_H

#include "core/buffer.h"

enum { HTTP_HEAD_SIZE_LIMIT = 256 << 10 };

/* The lines up to and with the first empty one; or absent. */
span http_head_find(span bytes);

/* The head with each header on one line: itself, or a copy in `storage`. */
span http_head_unfold(span head, struct buffer *storage);

/*
 * The value of the next header of this name, or absent. `*rest` starts as the
 * head, and moves past that header.
 */
span http_head_next(span *rest, const char *name);

static inline span http_head_first(span head, const char *name)
{
	return http_head_next(&head, name);
}

/* The Content-Type that counts in a browser: the last that is valid. */
span http_head_content_type(span head);

/* The value, unquoted, of a `; name=value` in a header's value; or absent. */
span http_head_parameter(span parameters, const char *name);

/* The target of the first Link with rel=next, as written; or absent. */
span http_head_next_link(span head);

/* Whether a Content-Range covers the whole of what was asked for. */
bool http_head_has_whole_range(span head);

#endif
