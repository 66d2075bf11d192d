/* What the databases share: a record's id, and what to do if that is taken. */
#ifndef WASH_UPSERT_H
#define WASH_UPSERT_H

#include "feed/query/identity.h"

/* These follow identity_of, and add a UUID. `name` is its `id` or its `key`. */
void upsert_add_id(struct buffer *out, struct identity *identity,
		   struct record *record, span name);

/* For when another record has the id. Adds nothing if none can. */
void upsert_add_spare_id(struct buffer *out, struct identity *identity,
			 struct record *record);

enum upsert_verdict { UPSERT_REPLACE, UPSERT_KEEP, UPSERT_TAKE_SPARE_ID };

/* Judges by an archive's rules. `scratch` is working memory. */
enum upsert_verdict upsert_judge(struct record *stored, struct record *arrival,
				 struct identity *scratch);

#endif
