/* What the readers of listings share. */
#ifndef WASH_LISTING_PARTS_H
#define WASH_LISTING_PARTS_H

#include "fetch/source/listing.h"
#include "web/html/document.h"
#include "web/url/url.h"

enum title_form {
	TITLE_PLAIN,
	TITLE_HTML,
	TITLE_EITHER, /* RSS does not say */
};

/* An entry as written. */
struct raw_entry {
	span link, title, published, modified;
	enum title_form title_form;
	bool is_sitemap;
};

struct listing_reader {
	const struct listing *listing;
	struct buffer href, text;
	struct document title;
};

/* Resolves, cleans and hands over an entry. The base may be zero. */
void listing_deliver(struct listing_reader *reader, const struct raw_entry *raw,
		     const struct url *base);

enum listing_result listing_read_xml(struct listing_reader *reader, span text,
				     const struct url *base);

/* Adds a version of sloppy XML that libxml2 reads without losing text. */
void xml_add_repaired(struct buffer *out, span text);

#endif
