/* The entries of a feed (RSS, Atom, JSON Feed) or a sitemap (XML, text). */
#ifndef WASH_LISTING_H
#define WASH_LISTING_H

#include "text/date/date.h"

/* Lasts until the callback returns. */
struct listing_entry {
	span href; /* http(s), or as written if there is nothing to resolve by
		    */
	span text; /* or absent */
	struct date published, modified;
	bool is_sitemap; /* an entry of a sitemap index */
};

struct listing {
	span url;          /* or absent */
	span content_type; /* or absent */
	void (*take)(void *context, const struct listing_entry *entry);
	void *context;
	bool may_be_text; /* an address a line, as only a sitemap is */
};

enum listing_result {
	LISTING_WHOLE,
	LISTING_CUT_OFF, /* the whole entries were taken */
	LISTING_NONE,    /* no feed or sitemap */
};

/* Entries that have no link are left out. */
enum listing_result listing_read(const struct listing *listing, span bytes);

#endif
