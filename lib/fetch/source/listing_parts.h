/* What the readers of listings share. */
#ifndef WASH_LISTING_PARTS_H
#define WASH_LISTING_PARTS_H

#include "core/table.h"
#include "fetch/source/listing.h"
#include "web/html/document.h"
#include "web/url/url.h"

enum text_form {
	FORM_PLAIN,
	FORM_HTML,
	FORM_EITHER, /* RSS does not say */
};

struct raw_text {
	span text;
	enum text_form form;
};

struct raw_enclosure {
	span url, type, length;
};

/* An entry as written. Its lists are in the reader. */
struct raw_entry {
	enum listing_target target;
	span link, published, modified, guid, image;
	struct raw_text title, summary, content;
};

struct raw_channel {
	const char *format;
	span link, icon, language;
	struct raw_text title, description;
};

struct listing_reader {
	const struct listing *listing;
	span channel;    /* JSON; absent but in a feed */
	struct url home; /* the channel's page; stands in for a missing base */
	struct buffer channel_storage, home_storage;

	/* Of the entry being read. */
	struct table authors, tags;
	VECTOR(struct raw_enclosure) enclosures;
	struct arena arena;

	struct buffer scratch;
	struct document markup;
};

/* In these, the base may be zero. A feed's channel is set before its entries.
 */
void listing_set_channel(struct listing_reader *reader,
			 const struct raw_channel *raw, const struct url *base);

/* These copy what they are given, and pass over what is empty or repeated. */
void listing_add_author(struct listing_reader *reader, span written);
void listing_add_tag(struct listing_reader *reader, span written);
void listing_add_enclosure(struct listing_reader *reader,
			   struct raw_enclosure enclosure);

/* Resolves, cleans and hands over an entry, and empties the lists and arena. */
void listing_deliver(struct listing_reader *reader, const struct raw_entry *raw,
		     const struct url *base);
void listing_reader_free(struct listing_reader *reader);

enum listing_result listing_read_xml(struct listing_reader *reader, span text,
				     const struct url *base);
enum listing_result listing_read_json(struct listing_reader *reader, span text,
				      const struct url *base);

/* Adds a version of sloppy XML that libxml2 reads without losing text. */
void xml_add_repaired(struct buffer *out, span text);

#endif
