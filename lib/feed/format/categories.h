/* An entry's categories: the publisher's tags, else its telling keywords. */
#ifndef WASH_CATEGORIES_H
#define WASH_CATEGORIES_H

#include "core/record/record.h"

struct keyword {
	span word;
	size_t count;
};

/* Keeps the `most` commonest in `top`, in order. Returns how many it holds. */
size_t categories_rank(struct keyword *top, size_t count, size_t most,
		       struct keyword keyword);

/* Adds a frame for each. `text` is the record's. */
void categories_add(struct buffer *out, struct record *record, span text);

#endif
