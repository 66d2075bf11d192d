/*
 * Responses kept for revalidation. An entry is a file that is replaced whole:
 * a line of JSON, then the body as it was sent. wash(5) has the format.
 */
#ifndef WASH_CACHE_H
#define WASH_CACHE_H

#include "core/arena.h"
#include "core/buffer.h"

/* What a response's headers say of its body. Each may be absent. */
struct cache_labels {
	span content_type, content_encoding, etag, last_modified;
};

/* Zero is no entry. It stays readable even if another run replaces it. */
struct cache_entry {
	bool is_open;
	int descriptor;
	size_t body_offset, body_size;
	struct cache_labels labels;
	span head;    /* without Set-Cookie; absent in an entry of 0.1.0 */
	span variant; /* what else the answer depended on; absent for nothing */
};

/* `key` names the request. The labels are kept in the arena. */
struct cache_entry cache_open(const char *folder, span key,
			      struct arena *arena);
bool cache_read_body(const struct cache_entry *entry, struct buffer *out);
void cache_close(struct cache_entry *entry);

/* Takes the labels, head and variant. Returns false, with errno set, if it
 * could not be written. */
bool cache_store(const char *folder, span key, const struct cache_entry *entry,
		 span body);

#endif
