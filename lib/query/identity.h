/*
 * What makes two records the same. Entry ids and MongoDB's _id follow from it,
 * so wash(5) describes it and it must never change.
 */
#ifndef WASH_QUERY_IDENTITY_H
#define WASH_QUERY_IDENTITY_H

#include "record/record.h"
#include "url/url.h"

/* Zero is ready for identity_of, and it may be used again and again. */
struct identity {
	struct url link;    /* `url`, else `href`, if http(s); otherwise zero */
	span clean_link;    /* empty if there is no link */
	span key;           /* the same for the same record, and for no other */
	struct buffer text; /* holds `clean_link` and `key` */
	struct buffer link_storage, base_storage;
	VECTOR(struct field) members;
};

/* Sets only `link` and `clean_link`. */
void identity_find_link(struct identity *identity, struct record *record);
void identity_of(struct identity *identity, struct record *record);

/* The link as text for others to read: from its host on, if it has a user. */
static inline span identity_shown_link(const struct identity *identity)
{
	const struct url *link = &identity->link;
	return link->userinfo.data
		       ? span_between(link->host.data, span_end(link->whole))
		       : link->whole;
}

/* Adds the key's name-based UUID. */
void identity_add_uuid(struct buffer *out, span key);
void identity_free(struct identity *identity);

#endif
