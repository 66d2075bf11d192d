#include "core/record/subscriptions.h"

#include "core/hash.h"
#include "core/record/kind.h"

static const char feeds_own[][16] = {"link_text",  "href",        "source",
				     "channel",    "guid",        "summary",
				     "enclosures", "link_content"};

struct subscription subscription_of(struct record *record)
{
	if (!record_is_entry(record))
		return (struct subscription){0};
	return (struct subscription){hash_span(record_text(record, "source")),
				     hash_span(record_get(record, "channel"))};
}

span subscriptions_others(struct record *record)
{
	span list = version_mark_member(record, "also");
	return json_type(list) == JSON_ARRAY ? list : NO_SPAN;
}

/* Adds an item for `also`: what the record's feed said of the story. */
static void add_item(struct buffer *out, struct record *record)
{
	struct record item = {0};
	for (size_t i = 0; i < COUNT_OF(feeds_own); i++) {
		span value = record_get(record, feeds_own[i]);
		if (value.data)
			record_append(&item, span_of(feeds_own[i]), value);
	}
	record_write(&item, out);
	record_free(&item);
}

/* Puts such an item in the place of what the record's own feed said. */
static void switch_to_item(struct record *record, span item)
{
	for (size_t i = 0; i < COUNT_OF(feeds_own); i++) {
		span value = json_member(item, feeds_own[i]);
		if (value.data)
			record_set(record, feeds_own[i], value);
		else
			record_remove(record, feeds_own[i]);
	}
}

void subscription_view(struct record *view, const struct record *record,
		       span item)
{
	record_borrow(view, record);
	switch_to_item(view, item);
}

bool subscriptions_join(struct buffer *also, struct record *stored,
			struct record *arrival)
{
	span others = subscriptions_others(stored);
	also->size = 0;
	buffer_add(also, others);
	struct subscription feed = subscription_of(arrival);
	if (!subscriptions_differ(feed, subscription_of(stored)))
		return false;
	bool is_new = true;
	struct record other = {0};
	for (struct json_walk w = json_walk(others); is_new && json_next(&w);)
		is_new = record_parse(&other, w.value) ||
			 subscriptions_differ(feed, subscription_of(&other));
	record_free(&other);
	if (is_new) {
		also->size = others.size > strlen("[]") ? others.size - 1 : 0;
		buffer_add_byte(also, also->size ? ',' : '[');
		add_item(also, arrival);
		buffer_add_byte(also, ']');
	}
	struct buffer own = {0};
	add_item(&own, stored);
	switch_to_item(arrival, buffer_span(&own));
	buffer_free(&own);
	return is_new;
}
