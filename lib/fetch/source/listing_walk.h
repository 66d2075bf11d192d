/* A walk over an XML listing: listing_xml.c drives it, and feed_slots.c says
 * what a feed's elements mean. */
#ifndef WASH_LISTING_WALK_H
#define WASH_LISTING_WALK_H

#include "fetch/source/listing_parts.h"

/* Where a value may come from twice, the better source is listed first. */
enum listing_slot {
	SLOT_LINK,
	SLOT_ATOM_LINK,
	SLOT_LINK_OF_OTHER_TYPE,
	SLOT_OWN_TEXT, /* some sitemap indexes leave out <loc> */
	SLOT_GUID,
	SLOT_TITLE,
	SLOT_OTHER_TITLE,
	SLOT_PUBLISHED,
	SLOT_OTHER_PUBLISHED,
	SLOT_MODIFIED,
	SLOT_SUMMARY,
	SLOT_OTHER_SUMMARY,
	SLOT_CONTENT,
	SLOT_IMAGE,
	SLOT_OTHER_IMAGE,
	SLOT_LANGUAGE,
	SLOT_AUTHOR, /* in an entry, this and the next are emptied into lists */
	SLOT_TAG,
	SLOT_OTHER_AUTHOR,
	SLOT_COUNT,
	NO_SLOT = SLOT_COUNT,
};

/* The texts of an entry, or of the channel. */
struct listing_slots {
	struct buffer text[SLOT_COUNT];
	enum text_form form[SLOT_COUNT];
	bool guid_is_no_link;
};

/* An element's name and attributes, as libxml2 passes them. */
struct listing_element {
	span prefix, name;
	const char **attributes;
	int attribute_count;
	const struct url *base;
};

/* The decoded value, in the reader's arena; or absent. Case is ignored. */
span listing_attribute(struct listing_reader *reader,
		       const struct listing_element *element, const char *name);

/* The first of these slots that has any text. */
struct raw_text listing_first_filled(const struct listing_slots *slots,
				     enum listing_slot first,
				     enum listing_slot last);

/*
 * For an element of an entry or the channel: takes what its attributes say, and
 * returns the slot for its text.
 */
enum listing_slot feed_slot(struct listing_reader *reader,
			    struct listing_slots *slots,
			    const struct listing_element *element);

#endif
