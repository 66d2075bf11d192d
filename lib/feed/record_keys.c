#include "feed/record_keys.h"

#include "core/hash.h"
#include "feed/output_folder.h"
#include "feed/store/frame.h"

struct record_keys record_keys_of(const struct feed_plan *plan,
				  struct encoder *encoder,
				  struct record *record, struct buffer *key)
{
	struct record_keys keys = {0};
	struct identity *identity = &encoder->identity;
	bool is_feed = plan->format && format_is_feed(plan->format);
	bool needs_identity = plan->unique || plan->archive;
	if (is_feed && !needs_identity) {
		identity_find_link(identity, record);
		needs_identity = !identity->clean_link.size;
	}
	if (needs_identity) {
		identity_of(identity, record);
		keys.identity = hash_span(identity->key);
		keys.id = identity_may_share_id(identity)
				  ? hash_span(identity->id)
				  : keys.identity;
	}
	keys.has_link = identity->clean_link.size;
	if (is_feed) {
		keys.entry = keys.has_link ? hash_span(identity->clean_link)
					   : keys.identity;
		keys.dating = dating_of(record);
	}
	if (plan->unique == UNIQUE_TEXT)
		keys.has_sketch =
			sketch_make(&keys.sketch, record_text(record, "text"),
				    &encoder->text);
	if (plan->output_folder) {
		size_t name = frame_open(key);
		output_folder_add_name(key, encoder, record);
		frame_close(key, name);
	}
	keys.has_sort_field =
		sortkey_add(key, plan->order.items, plan->order.count, record,
			    &encoder->values);
	return keys;
}

bool record_keys_need_only_skimming(const struct feed_plan *plan)
{
	vector_each(field, &plan->order)
		if (!span_is(field->path, "url") &&
		    !span_is(field->path, "first_seen") &&
		    !span_is(field->path, "published"))
			return false;
	return plan->unique != UNIQUE_TEXT && !plan->output_folder;
}
