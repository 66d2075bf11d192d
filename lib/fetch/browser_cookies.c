/*
 * A page's tab starts with the cookies that wash would send to the page's host,
 * and holds them for that host alone. What the page changes comes back.
 */

#include "fetch/net/cookie_line.h"
#include "fetch/rendering.h"
#include "web/url/host.h"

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

static bool is_for_host(const struct cookie *cookie, span host)
{
	host = host_without_brackets(host);
	return cookie->has_subdomains ? host_is_within(host, cookie->domain)
				      : span_equal_nocase(host, cookie->domain);
}

static void add_line(struct buffer *out, const struct url *page, span line)
{
	struct cookie cookie = cookie_read_line(line);
	if (is_for_host(&cookie, page->host) &&
	    (!cookie.expiry || cookie.expiry > (uint64_t)time(NULL)) &&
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

static struct cookie cookie_of_json(span json, struct arena *arena)
{
	span domain = host_without_brackets(
		json_text(json_member(json, "domain"), arena));
	struct cookie cookie = {
		.name = json_text(json_member(json, "name"), arena),
		.value = json_text(json_member(json, "value"), arena),
		.path = json_text(json_member(json, "path"), arena),
		.is_http_only = span_is(json_member(json, "httpOnly"), "true"),
		.is_secure = span_is(json_member(json, "secure"), "true"),
		.domain = span_skip(domain, span_starts(domain, ".")),
		.has_subdomains = span_starts(domain, "."),
	};
	/* A session's cookie expires at -1, which is read as 0. */
	span expiry = json_member(json, "expires");
	span_read_number(span_cut(&expiry, '.'), 10, &cookie.expiry);
	return cookie;
}

static bool was_given(span given, const struct cookie *cookie,
		      struct arena *arena)
{
	for (struct json_walk walk = json_walk(given); json_next(&walk);) {
		if (!span_equal(
			    json_text(json_member(walk.value, "name"), arena),
			    cookie->name))
			continue;
		struct cookie other = cookie_of_json(walk.value, arena);
		if (span_equal(other.value, cookie->value) &&
		    span_equal(other.path, cookie->path))
			return true;
	}
	return false;
}

void browser_cookies_keep(struct cookies *cookies, struct rendered_page *page,
			  span list)
{
	struct request *request = page->transfer->request;
	struct buffer lines = {0};
	struct arena arena = {0};
	for (struct json_walk walk = json_walk(list); json_next(&walk);
	     arena_reset(&arena)) {
		struct cookie cookie = cookie_of_json(walk.value, &arena);
		if (is_for_host(&cookie, request_url(request).host) &&
		    !was_given(page->rendition.cookies, &cookie, &arena))
			cookie_add_line(&lines, &cookie);
	}
	if (lines.size)
		cookies_add(cookies, request, buffer_span(&lines));
	buffer_free(&lines);
	arena_free(&arena);
}
