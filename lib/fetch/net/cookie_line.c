#include "fetch/net/cookie_line.h"

#include <inttypes.h>

struct cookie cookie_read_line(span line)
{
	struct cookie cookie = {.is_http_only =
					span_starts(line, COOKIE_HTTP_ONLY)};
	if (cookie.is_http_only)
		line = span_skip(line, strlen(COOKIE_HTTP_ONLY));
	line = span_skip(line, span_starts(line, "."));
	cookie.domain = span_cut(&line, '\t');
	cookie.has_subdomains = span_is(span_cut(&line, '\t'), "TRUE");
	cookie.path = span_cut(&line, '\t');
	cookie.is_secure = span_is(span_cut(&line, '\t'), "TRUE");
	span_read_number(span_cut(&line, '\t'), 10, &cookie.expiry);
	cookie.name = span_cut(&line, '\t');
	cookie.value = line.data ? line : span_of("");
	return cookie;
}

void cookie_add_line(struct buffer *out, const struct cookie *cookie)
{
	buffer_printf(out, "%s%s%.*s\t%s\t%.*s\t%s\t%" PRIu64 "\t%.*s\t%.*s\n",
		      cookie->is_http_only ? COOKIE_HTTP_ONLY : "",
		      cookie->has_subdomains ? "." : "",
		      SPAN_FORMAT(cookie->domain),
		      cookie->has_subdomains ? "TRUE" : "FALSE",
		      SPAN_FORMAT(cookie->path),
		      cookie->is_secure ? "TRUE" : "FALSE", cookie->expiry,
		      SPAN_FORMAT(cookie->name), SPAN_FORMAT(cookie->value));
}
