/*
 * What makes two records the same. Entry ids and MongoDB's _id follow from it,
 * so wash(5) describes it, and `id` must never change.
 */
#ifndef WASH_IDENTITY_H
#define WASH_IDENTITY_H

#include "feed/query/field_path.h"
#include "page/completeness.h"
#include "web/url/url.h"

enum identity_role {
	ROLE_OF_OTHER, /* a nugget, or a record with no link */
	ROLE_OF_STORY, /* is known by its `url` */
	ROLE_OF_ROW,   /* a row or a feed's entry: by its link and content */
};

/* Zero is ready for identity_of, and it may be used again and again. */
struct identity {
	/* `url`, else `href`; for a provisional story, `requested`. */
	struct url link;
	bool has_own_link; /* and not its `href` */
	span clean_link;   /* empty for no link */
	span key;          /* the same for the same record, and for no other */
	/*
	 * The start of `key`, and nearly always all of it. Of the records that
	 * share one, the first is known by it, and the others by their keys.
	 */
	span id;
	span chosen; /* the values of the fields of --key, if it has any */

	enum identity_role role;
	enum completeness completeness;
	span fragment, guid; /* either may be empty */
	/* What makes it one of several on its page: "#post-2". Often empty. */
	span part;
	span part_in_key; /* without "#"; empty if `clean_link` has it */
	struct record_kind kind;

	struct buffer text; /* holds `clean_link`, `key` and `id` */
	struct buffer link_storage, other_storage, part_storage, chosen_storage;
	struct buffer scratch, spelling;
	VECTOR(struct field) members;
	value_list values;
	struct record view;
};

/* For --key. Call it before any threads start; the paths must last. */
void identity_choose_fields(const span *paths, size_t count);

/* Whether --key was given, and whether any record has had one of its fields. */
bool identity_is_chosen(void);
bool identity_met_chosen_field(void);

/* Sets all but `key` and `id`. */
void identity_find_link(struct identity *identity, struct record *record);
/* Sets those two. It must directly follow identity_find_link. */
void identity_find_key(struct identity *identity, struct record *record);

static inline void identity_of(struct identity *identity, struct record *record)
{
	identity_find_link(identity, record);
	identity_find_key(identity, record);
}

/* As `clean_link`, for the URL in another field; absent if there is none. */
span identity_clean_field(struct identity *identity, struct record *record,
			  const char *name);

static inline bool identity_may_share_id(const struct identity *identity)
{
	return identity->id.size < identity->key.size;
}

/*
 * Adds a resolved URL as a feed may show it: as a valid IRI, and without
 * a user or password.
 */
void identity_add_address(struct buffer *out, span address);

enum { IDENTITY_UUID_SIZE = 36 };

/* These add the key's name-based UUID, the second after "urn:uuid:". */
void identity_add_uuid(struct buffer *out, span key);
void identity_add_urn(struct buffer *out, span key);
void identity_free(struct identity *identity);

#endif
