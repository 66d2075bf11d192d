/* URLs, as the URL standard reads and writes them. */
#ifndef WASH_URL_H
#define WASH_URL_H

#include "core/buffer.h"

/* The parts of a resolved http(s) URL, which lie in `whole`. */
struct url {
	span whole;
	span scheme;   /* "http" or "https" */
	span userinfo; /* without "@", or absent */
	span host;     /* ASCII, lower case; an IPv6 address has its brackets */
	span port;     /* absent for the scheme's own */
	span path;     /* starts with "/" */
	span query;    /* without "?", or absent */
	span fragment; /* without "#", or absent */
};

enum url_kind {
	URL_INVALID, /* malformed, or relative with no base: nothing is added */
	URL_WEB,     /* http or https */
	URL_OTHER,   /* mailto:, data: and so on: added much as written */
};

/*
 * Adds the absolute form of a link to `out`. The base may be NULL, or zero, for
 * none. Neither it nor the link may lie in `out`.
 */
enum url_kind url_resolve(struct buffer *out, span link,
			  const struct url *base);

/*
 * Resolves an http(s) link in place of what `storage` held, and points `url` at
 * its parts there. For any other link, returns false and zeroes `url`.
 */
bool url_parse(struct url *url, struct buffer *storage, span link,
	       const struct url *base);

/* The parts of what url_resolve added for a URL_WEB. Takes no other text. */
struct url url_split(span resolved);

/*
 * The parts of a link as it is written, with nothing checked or resolved. It
 * has no host if it is relative, and its path may be empty.
 */
struct url url_split_written(span link);

/* Adds the clean form: without the fragment and tracking parameters. */
void url_add_clean(struct buffer *out, const struct url *url);

/* The same, but keeps those that some sites use to name a page, as `icid`. */
void url_add_distinct(struct buffer *out, const struct url *url);

/* The fragment if it is a route that a script shows a page for: #/story/1. */
span url_route(const struct url *url);

bool url_is_front_page(const struct url *url);

/* The URL up to the end of its path. */
static inline span url_without_query(const struct url *url)
{
	return span_between(url->whole.data, span_end(url->path));
}

/* The same parts, less the fragment. */
static inline struct url url_without_fragment(struct url url)
{
	url.whole.size -= url.fragment.data ? url.fragment.size + 1 : 0;
	url.fragment = NO_SPAN;
	return url;
}

/* Adds the URL without its "user:password@". */
void url_add_without_login(struct buffer *out, struct url url);

/* Adds "scheme://host[:port]". */
void url_add_origin(struct buffer *out, const struct url *url);

/* Adds the text with its %XX escapes decoded, which may give any bytes. */
void url_add_decoded(struct buffer *out, span text);

/* Whether a resolved host is an IPv4 or IPv6 address. */
bool url_host_is_ip(span host);

#endif
