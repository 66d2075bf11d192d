/*
 * What makes two records the same. Entry ids and MongoDB's _id follow from it,
 * so wash(5) describes it, and `id` must never change.
 */
#ifndef WASH_IDENTITY_H
#define WASH_IDENTITY_H

#include "core/record/record.h"
#include "web/url/url.h"

/* Zero is ready for identity_of, and it may be used again and again. */
struct identity {
	struct url link; /* `url`, else `href`, if http(s); otherwise zero */
	span clean_link; /* also an entry's id; empty for no link */
	span key;        /* the same for the same record, and for no other */
	/*
	 * The start of `key`, and nearly always all of it. Of the records that
	 * share one, the first is known by it, and the others by their keys.
	 */
	span id;
	struct buffer text; /* holds these three */
	struct buffer link_storage, scratch;
	VECTOR(struct field) members;
	struct record view;
};

/* Sets only `link` and `clean_link`. */
void identity_find_link(struct identity *identity, struct record *record);
void identity_of(struct identity *identity, struct record *record);

/* Whether other records of its page may have the same `url`. */
bool identity_needs_more_than_url(struct record *record);

static inline bool identity_may_share_id(const struct identity *identity)
{
	return identity->id.size < identity->key.size;
}

/*
 * Adds a resolved address as a feed may show it: as a valid IRI, and without
 * a user or password.
 */
void identity_add_address(struct buffer *out, span address);

/* Adds the key's name-based UUID. */
void identity_add_uuid(struct buffer *out, span key);
void identity_free(struct identity *identity);

#endif
