/* A line of a cookie file, as Netscape and curl write it. */
#ifndef WASH_COOKIE_LINE_H
#define WASH_COOKIE_LINE_H

#include "core/buffer.h"

/* What starts the line of a cookie that scripts may not read. */
#define COOKIE_HTTP_ONLY "#HttpOnly_"

struct cookie {
	span name, value, path;
	bool is_http_only, is_secure;
	span domain; /* without a leading dot */
	bool has_subdomains;
	uint64_t expiry; /* Unix time; 0 for a session's cookie */
};

/* `name` is absent if the line has too few columns. */
struct cookie cookie_read_line(span line);

/* Adds the line and its end. */
void cookie_add_line(struct buffer *out, const struct cookie *cookie);

#endif
