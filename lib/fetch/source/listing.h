/*
 * The entries of a feed (RSS, Atom, JSON Feed), a sitemap (XML, text) or a list
 * of subscriptions (OPML).
 */
#ifndef WASH_LISTING_H
#define WASH_LISTING_H

#include "text/date/date.h"

enum listing_target {
	LISTS_PAGE,
	LISTS_SITEMAP, /* an entry of a sitemap index */
	LISTS_FEED,    /* a subscription */
};

/* Lasts until the callback returns. What it lacks is empty. */
struct listing_entry {
	enum listing_target target;
	/* http(s), or as written if there is nothing to resolve it against. */
	span href;
	span text;
	struct date published, modified;

	/* Only a feed's entry has these, and it always has `channel`. */
	span guid, summary, author, image;
	span content;                   /* HTML, not yet cleaned */
	span tags, enclosures, channel; /* JSON, as wash-fetch(1) describes */
};

struct listing {
	span url;          /* or absent */
	span content_type; /* or absent */
	void (*take)(void *context, const struct listing_entry *entry);
	void *context;
	bool may_be_text; /* a URL a line, as only a sitemap is */
};

enum listing_result {
	LISTING_WHOLE,
	LISTING_CUT_OFF, /* the whole entries were taken */
	LISTING_NONE,    /* no feed or sitemap */
};

/* A feed's entry with no link takes its enclosure's, or else has none. */
enum listing_result listing_read(const struct listing *listing, span bytes);

#endif
