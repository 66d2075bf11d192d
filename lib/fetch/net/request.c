#include "fetch/net/request.h"

#include "fetch/net/private.h"
#include "web/url/domain.h"
#include "web/url/host.h"

static struct request *create(const struct url *url, bool clean)
{
	struct buffer text = {0}, cleaned = {0};
	struct url kept = *url;
	if (clean) {
		url_add_distinct(&cleaned, url);
		kept = url_split(buffer_span(&cleaned));
	}
	url_add_without_login(&text, url_without_fragment(kept));

	struct request *request = xcalloc(1, sizeof *request + text.size + 1);
	memcpy(request->url, text.data, text.size);
	if (url_route(url).size)
		request->route = span_duplicate(span_between(
			url->fragment.data - 1, span_end(url->fragment)));
	buffer_free(&text);
	buffer_free(&cleaned);
	return request;
}

bool same_site(const struct url *a, const struct url *b)
{
	return span_equal(a->host, b->host) ||
	       span_equal(domain_registrable(a->host),
			  domain_registrable(b->host));
}

/* Whether `to` is part of the service at `home`, and no less secure. */
static bool is_same_service(const struct url *home, const struct url *to)
{
	if (span_is(home->scheme, "https") && span_is(to->scheme, "http"))
		return false;
	/* On a bare machine, each port is a service of its own. */
	bool is_machine =
		url_host_is_ip(to->host) || span_is(to->host, "localhost");
	return same_site(home, to) &&
	       (!is_machine || span_equal(home->port, to->port));
}

/*
 * The same host, its `www` twin or a subdomain. A host beside it may belong to
 * another tenant of a service that the suffix list does not know yet.
 */
static bool is_within_host(span home, span host)
{
	home = host_without_final_dot(home);
	host = host_without_final_dot(host);
	return host_is_within(host, home) ||
	       span_equal(host, host_without_www(home));
}

/* A chain that leaves the service never gets the secrets back. */
static void set_home(struct request *request, const struct url *home)
{
	struct url url = request_url(request);
	if (!is_same_service(home, &url))
		return;
	request->is_trusted = is_within_host(home->host, url.host);
	if (span_equal(home->host, url.host) &&
	    span_equal(home->scheme, url.scheme))
		return;
	struct buffer origin = {0};
	url_add_origin(&origin, home);
	buffer_add_byte(&origin, '/');
	request->home = span_duplicate(buffer_span(&origin));
	buffer_free(&origin);
}

struct request *request_typed(const struct url *url)
{
	struct request *request = create(url, false);
	request->login = span_duplicate(url->userinfo);
	request->is_typed = request->is_trusted = true;
	request->may_be_private = true;
	return request;
}

struct request *request_supplied(const struct url *url,
				 const struct url *source)
{
	struct request *request = create(url, true);
	if (source->whole.data) {
		set_home(request, source);
		request->may_be_private = private_host(source->host);
	}
	return request;
}

static struct request *inherit(struct request *request,
			       const struct request *parent, bool from_private)
{
	struct url from = request_url(parent), to = request_url(request);
	request->template_row = parent->template_row;
	request->purpose = parent->purpose;
	request->depth = parent->depth;
	request->scope = parent->scope;
	request->has_priority = parent->has_priority;
	request->may_be_private = from_private;
	struct url home =
		parent->home ? url_split(span_of(parent->home)) : from;
	if ((parent->is_trusted || parent->home) && is_same_service(&from, &to))
		set_home(request, &home);
	if (request->is_trusted && span_equal(from.host, to.host) &&
	    span_equal(from.port, to.port))
		request->login = span_duplicate(span_of(parent->login));
	return request;
}

struct request *request_linked(const struct url *url,
			       const struct request *parent, bool from_private)
{
	struct request *request = create(url, true);
	return parent ? inherit(request, parent, from_private) : request;
}

struct request *request_redirected(const struct url *url, struct request *old,
				   bool from_private)
{
	/* A server may insist on the parameters that the clean form drops. */
	struct request *request =
		inherit(create(url, false), old, from_private);
	request->origin = old->origin;
	request->requested = span_duplicate(span_of(request_first_url(old)));
	request->fields = span_duplicate(span_of(old->fields));
	request->fallbacks = span_duplicate(span_of(old->fallbacks));
	request->redirects = old->redirects + 1;
	if (!url->fragment.data)
		request->route = span_duplicate(span_of(old->route));
	request->is_typed = old->is_typed;
	request->is_known = old->is_known;
	request->needs_own_record = old->needs_own_record;
	request->part = old->part;
	request->is_entry = old->is_entry;
	request_pass_cookies(old, request);
	return request;
}

struct request *request_resource(const struct url *url,
				 const struct request *page, bool from_private,
				 bool is_own)
{
	struct request *request = create(url, false);
	request->purpose = FOR_RESOURCE;
	request->depth = page->depth;
	request->may_be_private = from_private;
	request->is_trusted = is_own && page->is_trusted;
	if (request->is_trusted)
		request->login = span_duplicate(span_of(page->login));
	return request;
}

void request_pass_cookies(struct request *old, struct request *next)
{
	if (!next->is_trusted && old->has_secret_cookies)
		return;
	next->cookies = old->cookies;
	next->has_secret_cookies = old->has_secret_cookies;
	old->cookies = NULL;
}

static span place(char **at, span text)
{
	span placed = {text.data ? *at : NULL, text.size};
	if (text.data)
		memcpy(*at, text.data, text.size);
	*at += text.size + 1;
	return placed;
}

void request_set_content(struct request *request, const char *method,
			 span headers, span body)
{
	size_t size = strlen(method) + 1 + headers.size + 1 + body.size + 1;
	struct request_content *content = xcalloc(1, sizeof *content + size);
	char *at = (char *)(content + 1);
	content->method = place(&at, span_of(method)).data;
	content->headers = place(&at, headers);
	content->body = place(&at, body);
	free(request->content);
	request->content = content;
}

struct request *request_robots(const struct request *request)
{
	struct buffer storage = {0};
	struct url governed = request_url(request), url;
	url_parse(&url, &storage, span_of("/robots.txt"), &governed);
	struct request *robots = create(&url, false);
	robots->origin = request->origin;
	robots->purpose = FOR_ROBOTS;
	robots->depth = request->depth;
	robots->may_be_private = request->may_be_private;
	buffer_free(&storage);
	return robots;
}

size_t request_size(const struct request *request)
{
	enum { ALLOCATOR_OVERHEAD = 32 };
	return sizeof *request + ALLOCATOR_OVERHEAD + strlen(request->url) +
	       span_of(request->fields).size;
}

static void end_share(struct share *share)
{
	while (share->first) {
		struct request *waiting = share->first;
		share->first = waiting->next;
		request_free(waiting);
	}
	share->is_running = false;
}

void request_free(struct request *request)
{
	if (request->share)
		end_share(request->share);
	free(request->requested);
	free(request->login);
	free(request->fields);
	free(request->fallbacks);
	free(request->cookies);
	free(request->home);
	free(request->route);
	free(request->ticket);
	free(request->content);
	free(request);
}
