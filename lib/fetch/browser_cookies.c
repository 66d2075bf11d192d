/*
 * A page's tab starts with the cookies that wash would send to the page's host,
 * and holds them for that host alone. What the page changes comes back.
 */
#include <inttypes.h>

#include "fetch/rendering.h"
#include "web/url/host.h"

struct cookie {
	span name, value, path;
	bool is_http_only, is_secure;
};

static void add_cookie(struct buffer *out, const struct url *page,
		       struct cookie cookie)
{
	buffer_add_string(out, out->size > 1 ? ",{\"name\":" : "{\"name\":");
	json_add_string(out, cookie.name);
	buffer_add_string(out, ",\"value\":");
	json_add_string(out, cookie.value);
	buffer_add_string(out, ",\"path\":");
	json_add_string(out, cookie.path);
	buffer_add_string(out, ",\"url\":");
	json_add_string(out, page->whole);
	buffer_printf(out, ",\"httpOnly\":%s,\"secure\":%s}",
		      cookie.is_http_only ? "true" : "false",
		      cookie.is_secure ? "true" : "false");
}

static bool is_for_host(span domain, bool has_subdomains, span host)
{
	domain = span_skip(domain, span_starts(domain, "."));
	host = host_without_brackets(host);
	return has_subdomains ? host_is_within(host, domain)
			      : span_equal_nocase(host, domain);
}

/* A line of a cookie file. */
static void add_line(struct buffer *out, const struct url *page, span line)
{
	struct cookie cookie = {.is_http_only =
					span_starts(line, COOKIES_HTTP_ONLY)};
	if (cookie.is_http_only)
		line = span_skip(line, strlen(COOKIES_HTTP_ONLY));
	span domain = span_cut(&line, '\t');
	bool has_subdomains = span_is(span_cut(&line, '\t'), "TRUE");
	cookie.path = span_cut(&line, '\t');
	cookie.is_secure = span_is(span_cut(&line, '\t'), "TRUE");
	uint64_t expiry = 0;
	span_read_number(span_cut(&line, '\t'), 10, &expiry);
	cookie.name = span_cut(&line, '\t');
	cookie.value = line.data ? line : span_of("");
	if (is_for_host(domain, has_subdomains, page->host) &&
	    (!expiry || expiry > (uint64_t)time(NULL)) &&
	    (!cookie.is_secure || span_is(page->scheme, "https")))
		add_cookie(out, page, cookie);
}

void browser_cookies_add(struct buffer *out, struct cookies *cookies,
			 const struct request *page)
{
	struct url url = request_url(page);
	buffer_add_byte(out, '[');
	span pairs = page->is_trusted ? buffer_span(&cookies->given) : NO_SPAN;
	while (pairs.size) {
		span value = span_trim(span_cut(&pairs, ';'));
		span name = span_cut(&value, '=');
		/* Nothing says that scripts may read these. */
		if (value.data)
			add_cookie(out, &url,
				   (struct cookie){name, value, span_of("/"),
						   true,
						   span_starts(name, "__") &&
							   span_is(url.scheme,
								   "https")});
	}
	for (span lines = cookies_for(cookies, page); lines.size;)
		add_line(out, &url, span_cut(&lines, '\n'));
	buffer_add_byte(out, ']');
}

static bool was_given(span given, span cookie, struct arena *arena)
{
	static const char *const names[] = {"name", "value", "path"};
	for (struct json_walk walk = json_walk(given); json_next(&walk);) {
		size_t same = 0;
		while (same < COUNT_OF(names) &&
		       span_equal(
			       json_text(json_member(walk.value, names[same]),
					 arena),
			       json_text(json_member(cookie, names[same]),
					 arena)))
			same++;
		if (same == COUNT_OF(names))
			return true;
	}
	return false;
}

static void add_as_line(struct buffer *out, span cookie, span domain,
			struct arena *arena)
{
	/* A session's cookie expires at -1. */
	span expiry = json_member(cookie, "expires");
	uint64_t seconds = 0;
	span_read_number(span_cut(&expiry, '.'), 10, &seconds);
	buffer_printf(
		out, "%s%.*s\t%s\t%.*s\t%s\t%" PRIu64 "\t%.*s\t%.*s\n",
		span_is(json_member(cookie, "httpOnly"), "true")
			? COOKIES_HTTP_ONLY
			: "",
		SPAN_FORMAT(domain),
		span_starts(domain, ".") ? "TRUE" : "FALSE",
		SPAN_FORMAT(json_text(json_member(cookie, "path"), arena)),
		span_is(json_member(cookie, "secure"), "true") ? "TRUE"
							       : "FALSE",
		seconds,
		SPAN_FORMAT(json_text(json_member(cookie, "name"), arena)),
		SPAN_FORMAT(json_text(json_member(cookie, "value"), arena)));
}

void browser_cookies_keep(struct cookies *cookies, struct rendered_page *page,
			  span list)
{
	struct request *request = page->transfer->request;
	struct buffer lines = {0};
	struct arena arena = {0};
	for (struct json_walk walk = json_walk(list); json_next(&walk);
	     arena_reset(&arena)) {
		span domain = host_without_brackets(
			json_text(json_member(walk.value, "domain"), &arena));
		if (is_for_host(domain, span_starts(domain, "."),
				request_url(request).host) &&
		    !was_given(page->rendition.cookies, walk.value, &arena))
			add_as_line(&lines, walk.value, domain, &arena);
	}
	if (lines.size)
		cookies_add(cookies, request, buffer_span(&lines));
	buffer_free(&lines);
	arena_free(&arena);
}
