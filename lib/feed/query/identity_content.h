/* How a record's fields are spelt in its identity. Stored ids rest on it. */
#ifndef WASH_IDENTITY_CONTENT_H
#define WASH_IDENTITY_CONTENT_H

#include "feed/query/identity.h"

/*
 * Adds to the identity's `text` the fields that count in its id, and then those
 * that count only in its key. Returns where the id ends.
 */
size_t identity_add_content(struct identity *identity, struct record *record,
			    bool is_linked);

/* Adds the text behind its size: "5:ferry". */
void identity_add_counted(struct buffer *out, span text);

/* A JSON value, the same however it was written. It replaces `key` and `id`. */
span identity_spell(struct identity *identity, span value, struct arena *arena);

#endif
