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
	span mark = record_get(record, VERSION_MARK);
	span list = json_type(mark) == JSON_OBJECT ? json_member(mark, "also")
						   : NO_SPAN;
	return json_type(list) == JSON_ARRAY ? list : NO_SPAN;
}

void subscription_add_json(struct buffer *out, struct record *record)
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

void subscription_switch(struct record *record, span item)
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
	subscription_switch(view, item);
}
