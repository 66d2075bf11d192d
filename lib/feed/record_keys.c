#include "feed/record_keys.h"

#include "core/record/subscriptions.h"
#include "feed/output_folder.h"
#include "feed/store/frame.h"

static void add_file_name(struct buffer *key, struct encoder *encoder,
			  struct record *record)
{
	size_t name = frame_open(key);
	output_folder_add_name(key, encoder, record);
	frame_close(key, name);
}

static void add_file_names(struct buffer *key, struct encoder *encoder,
			   struct record *record, span other_feeds)
{
	size_t names = frame_open(key);
	add_file_name(key, encoder, record);
	struct record view = {0};
	for (struct json_walk w = json_walk(other_feeds); json_next(&w);) {
		subscription_view(&view, record, w.value);
		add_file_name(key, encoder, &view);
	}
	record_free(&view);
	frame_close(key, names);
}

/* The content of a row is the costly part, and a feed can do without it. */
static void identify(struct identity *identity, struct record *record,
		     bool is_unique, bool is_feed)
{
	if (!is_feed && !is_unique)
		return;
	identity_find_link(identity, record);
	if (is_unique || identity->role == ROLE_OF_STORY ||
	    !identity->clean_link.size)
		identity_find_key(identity, record);
}

struct record_keys record_keys_of(const struct feed_plan *plan,
				  struct encoder *encoder,
				  struct record *record, struct buffer *key)
{
	struct record_keys keys = {.is_archived =
					   record_has(record, "first_seen")};
	struct identity *identity = &encoder->identity;
	bool is_feed = plan->format && format_is_feed(plan->format);
	if (!plan->archive)
		identify(identity, record, plan->unique, is_feed);
	bool is_story = identity->role == ROLE_OF_STORY;
	if (is_story && (plan->unique || (is_feed && !plan->archive)))
		clues_of(&keys.clues, identity, record);
	else if (plan->unique)
		keys.clues =
			(struct clues){clues_exact(identity),
				       .completeness = identity->completeness};
	if (is_feed || plan->archive) {
		keys.has_link = identity->clean_link.size;
		keys.has_fragment = identity->fragment.size;
		keys.hashes = entry_id_hashes(identity, record);
		keys.dating = dating_of(record);
	}
	keys.is_entry = is_feed;
	/* Walls are alike, but in a feed each stands for a story of its own. */
	if (plan->unique == UNIQUE_TEXT &&
	    !(is_feed && identity->completeness == STORY_PROVISIONAL))
		keys.has_sketch =
			sketch_make(&keys.sketch, record_text(record, "text"),
				    &encoder->text);
	if (plan->output_folder)
		add_file_names(key, encoder, record,
			       is_feed ? subscriptions_others(record)
				       : NO_SPAN);
	keys.has_sort_field =
		plan->order.count &&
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
	return !plan->unique && !identity_is_chosen();
}

static size_t size_in_use(const struct feed_plan *plan)
{
	return plan->unique ? sizeof(struct record_keys)
			    : offsetof(struct record_keys, clues);
}

void record_keys_pack(struct buffer *key, const struct feed_plan *plan,
		      const struct record_keys *keys)
{
	buffer_add(key, span_head(BYTES_OF(*keys), size_in_use(plan)));
}

span record_keys_unpack(struct record_keys *keys, const struct feed_plan *plan,
			span packed)
{
	size_t size = size_in_use(plan);
	*keys = (struct record_keys){0};
	memcpy(keys, span_end(packed) - size, size);
	return span_head(packed, packed.size - size);
}
