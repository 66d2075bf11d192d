/*
 * A story that several feeds list is stored once. Its own fields are what one
 * of them said, and `also` in its `wash_version` has an object for each other.
 */
#ifndef WASH_SUBSCRIPTIONS_H
#define WASH_SUBSCRIPTIONS_H

#include "core/record/record.h"

#define VERSION_MARK "wash_version"

/* Either hash shows that two entries are of one feed, which may have moved or
 * been renamed. Both are 0 for a record that is no entry. */
struct subscription {
	uint64_t source, channel;
};

struct subscription subscription_of(struct record *record);

static inline bool subscriptions_differ(struct subscription a,
					struct subscription b)
{
	return a.source && b.source && a.source != b.source &&
	       a.channel != b.channel;
}

/* The JSON array `also`, or absent. */
span subscriptions_others(struct record *record);

/* Adds an item for that array: what the record's feed said of the story. */
void subscription_add_json(struct buffer *out, struct record *record);

/* Puts such an item in the place of what the record's own feed said. */
void subscription_switch(struct record *record, span item);

/* The same, on a view that borrows the record's other fields. */
void subscription_view(struct record *view, const struct record *record,
		       span item);

#endif
