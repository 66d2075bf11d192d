#include "feed/marks.h"

#include "base/hash.h"

struct marks marks_of(const struct feed_plan *plan, struct encoder *encoder,
		      struct record *record, struct buffer *key)
{
	struct marks marks = {0};
	struct identity *identity = &encoder->identity;
	bool is_feed = plan->format && format_is_feed(plan->format);
	bool needs_identity = plan->unique || plan->archive;
	if (is_feed && !needs_identity) {
		identity_find_link(identity, record);
		needs_identity = !identity->clean_link.size;
	}
	if (needs_identity) {
		identity_of(identity, record);
		marks.identity = hash_span(identity->key);
	}
	marks.has_link = identity->clean_link.size;
	if (is_feed) {
		marks.entry = marks.has_link ? hash_span(identity->clean_link)
					     : marks.identity;
		marks.dating = dating_of(record);
	}
	if (plan->unique == UNIQUE_TEXT)
		marks.has_sketch =
			sketch_make(&marks.sketch, record_text(record, "text"),
				    &encoder->text);
	vector_each(field, &plan->order)
		marks.has_sort_field |=
			sortkey_add(key, *field, record, &encoder->values);
	return marks;
}

bool marks_need_only_skimming(const struct feed_plan *plan)
{
	vector_each(field, &plan->order)
		if (!span_is(field->path, "url") &&
		    !span_is(field->path, "first_seen") &&
		    !span_is(field->path, "published"))
			return false;
	return plan->unique != UNIQUE_TEXT;
}
