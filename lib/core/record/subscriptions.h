/*
 * A story that several feeds list is stored once. Its own fields are what one
 * of them said, and `also` in its `wash_version` has an object for each other.
 */
#ifndef WASH_SUBSCRIPTIONS_H
#define WASH_SUBSCRIPTIONS_H

#include "core/record/record.h"

#define VERSION_MARK "wash_version"

/* A member of that object, or absent. */
static inline span version_mark_member(struct record *record, const char *name)
{
	struct field *mark = record_find(record, span_of(VERSION_MARK));
	return mark ? json_member(record_value(record, mark), name) : NO_SPAN;
}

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

/* Fills `view` with the record as the feed of one of those items gave it. */
void subscription_view(struct record *view, const struct record *record,
		       span item);

/*
 * Sets `also` to the array for a story's next version, and returns whether the
 * arrival's feed is new to the story. An arrival from another feed is given the
 * fields of the stored one's feed, or the two would replace each other in turn.
 */
bool subscriptions_join(struct buffer *also, struct record *stored,
			struct record *arrival);

#endif
