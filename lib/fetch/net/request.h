/* A URL that waits to be fetched, and what it is allowed. */
#ifndef WASH_REQUEST_H
#define WASH_REQUEST_H

#include "core/template.h"
#include "fetch/net/seen.h"
#include "web/url/url.h"

enum request_purpose {
	FOR_PAGE,
	FOR_FILE, /* to be saved */
	FOR_LISTING,
	FOR_ROBOTS,
	FOR_RESOURCE,       /* of a page in the browser */
	FOR_SITEMAP_SEARCH, /* answered from robots.txt, with no transfer */
};

/* One fetch that answers several requests: see fetch/sharing.h. */
struct share {
	struct request *first,
		*last; /* those that wait; the leader owns them */
	size_t number;
	uint64_t place, size; /* of the stored answer */
	bool is_running;
};

/* What a request sends beside its URL. It is one allocation. */
struct request_content {
	const char *method;
	span headers; /* its own: "Name: value", a line each */
	span body;    /* or absent */
};

/* The strings are the request's own, and may be NULL. */
struct request {
	struct request *next;
	struct origin
		*origin; /* whose queue it is in, or whose rules it gets */
	const struct template_row *template_row;
	char *requested;     /* the URL before any redirect */
	char *login;         /* the "user:password" that the user wrote in it */
	char *fields;        /* a JSON object, to be passed on */
	char *fallbacks;     /* URLs to try if this guess fails, a line each */
	char *route;         /* a fragment such as "#/story/1", with its "#" */
	char *ticket;        /* by which the browser is answered */
	struct share *share; /* that it leads, or NULL */
	char *cookies;       /* those of its chain; see fetch/net/cookies.h */
	/* The origin that the user's secrets are for, if not its own. */
	char *home;
	struct request_content *content; /* NULL for a plain GET */
	struct chain *chain;   /* of --next, which this request carries on */
	const char *scope;     /* of --no-parent; the run's */
	struct seen_part part; /* if it `needs_own_record` */
	uint32_t depth;        /* links followed from the input */
	uint8_t purpose, redirects, retries;
	bool has_priority;
	bool is_code;            /* a script or a style sheet */
	bool is_typed;           /* given by the user, not by a page */
	bool is_trusted;         /* gets the user's headers and cookies */
	bool has_secret_cookies; /* they may be, or repeat, the user's own */
	bool may_be_private;
	bool needs_own_record; /* a row or an entry is not dropped as a repeat
				*/
	bool is_entry; /* of a feed, so it is written even if it fails */
	bool has_false_coding; /* its Content-Encoding proved to be untrue */
	bool is_known; /* --skip has it, so it is read only for its links */
	char url[];    /* with no login and no fragment */
};

/* A URL that the user gave. */
struct request *request_typed(const struct url *url);

/*
 * A URL that a page supplied to an earlier command. The page's URL is
 * zero if it is not known.
 */
struct request *request_supplied(const struct url *url,
				 const struct url *source);

/*
 * An address that the answer to `parent` supplied, from a private address or
 * not. The parent is NULL for a file.
 */
struct request *request_linked(const struct url *url,
			       const struct request *parent, bool from_private);

/* As request_linked, and takes over all that the old request was to do. */
struct request *request_redirected(const struct url *url, struct request *old,
				   bool from_private);

/*
 * What a page in the browser asks for. It gets the user's secrets only if it is
 * of the page's own origin.
 */
struct request *request_resource(const struct url *url,
				 const struct request *page, bool from_private,
				 bool is_own);

/* Moves a chain's cookies on to its next request, unless they would leak. */
void request_pass_cookies(struct request *old, struct request *next);

/* Copies its arguments. A redirect does not inherit them. */
void request_set_content(struct request *request, const char *method,
			 span headers, span body);

static inline const char *request_method(const struct request *request)
{
	return request->content ? request->content->method : "GET";
}

/* Whether it only reads, so that sending it twice does no harm. */
static inline bool request_is_repeatable(const struct request *request)
{
	return !request->content ||
	       span_is_among(span_of(request->content->method),
			     "GET HEAD OPTIONS");
}

/* The request for the robots.txt that governs another. */
struct request *request_robots(const struct request *request);

static inline struct url request_url(const struct request *request)
{
	return url_split(span_of(request->url));
}

/* The URL that was asked for, before any redirect. */
static inline const char *request_first_url(const struct request *request)
{
	return request->requested ? request->requested : request->url;
}

/* Whether redirects have led it to another URL than that. */
static inline bool request_has_moved(const struct request *request)
{
	return strcmp(request_first_url(request), request->url) != 0;
}

/* About how much memory it holds. */
size_t request_size(const struct request *request);
void request_free(struct request *request);

bool same_site(const struct url *a, const struct url *b);

#endif
