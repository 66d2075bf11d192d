/*
 * wash-density --join: one record of an article's parts. Threads extract the
 * parts, and they are joined where the output is put back in order.
 */
#ifndef WASH_JOIN_H
#define WASH_JOIN_H

#include "core/hashset.h"
#include "core/record/record.h"

enum { JOIN_FORM_COUNT = 3 }; /* text, markdown and content */

/* Zero is empty. */
struct join {
	struct record first, part;
	struct buffer first_text, forms[JOIN_FORM_COUNT], images;
	struct buffer last_url, next_url, out;
	struct hashset urls, image_urls;
	int64_t last_number; /* 0 while no article is open */
	uint64_t note_count;
	bool is_truncated, is_paywalled;
};

/* Adds an article for join_deliver, unless it is no part. Returns whether. */
bool join_add_part(struct buffer *out, struct record *record);

/* Takes the threads' output in order, and writes all that is complete. */
void join_deliver(struct join *join, span bytes);

/* Writes the last article, and frees the rest. */
void join_finish(struct join *join);

#endif
