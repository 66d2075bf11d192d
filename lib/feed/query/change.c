#include "feed/query/change.h"

#include "core/table.h"
#include "feed/query/age.h"
#include "feed/query/dating.h"
#include "feed/query/identity_content.h"
#include "page/completeness.h"

struct version {
	struct record *record;
	struct record_kind kind;
	enum completeness completeness;
};

struct comparison {
	struct version old, new;
	bool has_moved; /* to another URL */
	struct identity spelling;
	struct buffer old_value;
};

static void look_at(struct version *version, struct record *record)
{
	version->record = record;
	record_kind(&version->kind, record);
	version->completeness = completeness_of(record, &version->kind);
}

static bool is_sure(const struct version *version)
{
	double confidence;
	return json_number(version->kind.named[FIELD_confidence]->value,
			   &confidence) &&
	       confidence >= LEAST_CONFIDENCE;
}

/* As is an error page that wash-density did not know for one. */
static bool is_doubtful_stub(const struct version *old,
			     const struct version *new)
{
	enum { SHRINKAGE = 4 };
	return old->kind.writers &
		       new->kind.writers &BY_ARTICLE &&is_sure(old) &&
	       !is_sure(new) &&
	       SHRINKAGE *record_get(new->record, "text").size <
		       record_get(old->record, "text").size;
}

bool change_may_replace(struct record *stored, struct record *arrival)
{
	struct version old, new;
	look_at(&old, stored);
	look_at(&new, arrival);
	if (old.completeness != new.completeness)
		return new.completeness > old.completeness;
	if (is_doubtful_stub(&old, &new))
		return false;
	struct date before = dating_of_version(stored);
	struct date after = dating_of_version(arrival);
	/* Without `visited`, the stored time is only when it was stored. */
	bool are_comparable = !old.kind.named[FIELD_visited] ==
			      !new.kind.named[FIELD_visited];
	return !are_comparable || !after.precision ||
	       dating_seconds(after) >= dating_seconds(before);
}

bool change_is_lesser_copy(struct record *stored, struct record *arrival)
{
	span canonical = record_text(arrival, "canonical_url");
	span old_url = record_text(stored, "url"),
	     new_url = record_text(arrival, "url");
	if (!canonical.size || !old_url.size || !new_url.size)
		return false;
	span path = span_cut(&canonical, '?');
	if (!span_equal(path, span_cut(&old_url, '?')) ||
	    span_equal(path, span_cut(&new_url, '?')) ||
	    record_has(arrival, "requested"))
		return false;
	struct version old, new;
	look_at(&old, stored);
	look_at(&new, arrival);
	return new.completeness <= old.completeness;
}

/* What tells of the run, or of the way to the record, and not of the record. */
static bool is_incidental(const struct comparison *comparison,
			  const struct version *version, enum field_id id)
{
	const struct record_kind *kind = &version->kind;
	if (own_fields[id].writers & BY_ANY)
		return true;
	if (id == FIELD_USERS || kind_has_users_column(kind, id))
		return false;
	if (kind->writers & BY_NUGGET && id != FIELD_text && id != FIELD_href &&
	    own_fields[id].writers & BY_NUGGET)
		return true;
	switch (id) {
	case FIELD_visited:
	case FIELD_lastmod:
	case FIELD_warc:
	case FIELD_confidence:
	case FIELD_url:
	case FIELD_requested:
	case FIELD_canonical_url:
	case FIELD_next_url:
	case FIELD_source:
	case FIELD_link_text:
	case FIELD_page_type:
	case FIELD_place:
	case FIELD_channel:
	case FIELD_guid:
	case FIELD_previous:
		return true;
	case FIELD_href:
		return kind->named[FIELD_url];
	/* Their links may carry the session id of the page. */
	case FIELD_content:
	case FIELD_markdown:
	case FIELD_images:
	case FIELD_html:
		return comparison->has_moved && kind->named[FIELD_text];
	default:
		return field_has(id, FIELD_UNCOUNTED);
	}
}

static bool has_value(span json)
{
	return json.data && json_type(json) != JSON_NULL;
}

/* A release that writes more fields has not changed the record. */
static bool is_newly_written(const struct comparison *comparison,
			     enum field_id id)
{
	unsigned knowing = comparison->old.kind.writers;
	if (!comparison->old.kind.named[FIELD_page_type])
		knowing &= ~(unsigned)BY_ARTICLE;
	return own_fields[id].added_by & comparison->new.kind.writers &&
	       !(own_fields[id].added_by & knowing & (BY_ARTICLE | BY_ENTRY));
}

/* Version 1 dropped what is now moved aside and pinned. */
static bool is_pinned(const struct comparison *comparison, span name)
{
	const struct field *pins =
		comparison->new.kind.named[FIELD_wash_identity];
	struct arena *arena = &comparison->new.record->arena;
	return pins && span_ends(name, "_") &&
	       json_type(pins->value) == JSON_OBJECT &&
	       json_member(pins->value, arena_copy(arena, name).data).data;
}

static bool are_equal(struct comparison *comparison, span old, span new)
{
	if (span_equal(old, new))
		return true;
	struct arena *arena = &comparison->new.record->arena;
	comparison->old_value.size = 0;
	buffer_add(&comparison->old_value,
		   identity_spell(&comparison->spelling, old, arena));
	return span_equal(buffer_span(&comparison->old_value),
			  identity_spell(&comparison->spelling, new, arena));
}

static bool has_only_aged(struct comparison *comparison, enum field_id id,
			  span old, span new)
{
	struct arena *arena = &comparison->new.record->arena;
	struct date now = dating_of_version(comparison->new.record);
	struct date then = dating_of_version(comparison->old.record);
	int64_t seconds = date_to_unix(now.precision ? now : date_now());
	/* A row's date may have been worked out from "3 days ago". */
	unsigned writers = comparison->new.kind.writers;
	if (id == FIELD_published &&
	    (writers & (BY_PAGE | BY_ENTRY | BY_ROW)) == BY_ROW)
		return dating_seconds(dating_read(
			       old, comparison->old.record)) <= seconds &&
		       dating_seconds(dating_read(
			       new, comparison->new.record)) <= seconds;
	return then.precision &&
	       age_has_only_grown(json_text(old, arena), json_text(new, arena),
				  seconds - date_to_unix(then));
}

static bool has_changed(struct comparison *comparison, span name, span old,
			span new)
{
	enum field_id id = field_find(name);
	if (is_incidental(comparison,
			  new.data ? &comparison->new : &comparison->old, id))
		return false;
	if (!has_value(old))
		return has_value(new) && !is_newly_written(comparison, id) &&
		       !is_pinned(comparison, name);
	return !has_value(new) || (!are_equal(comparison, old, new) &&
				   !has_only_aged(comparison, id, old, new));
}

static void add_old_value(struct buffer *out, size_t start, span name, span old)
{
	if (out->size > start)
		buffer_add_byte(out, ',');
	json_add_string(out, name);
	buffer_add_byte(out, ':');
	buffer_add(out, old.data ? old : span_of("null"));
}

bool change_find(struct record *stored, struct record *arrival,
		 struct buffer *previous)
{
	struct comparison comparison = {
		.has_moved = !span_equal(record_text(stored, "url"),
					 record_text(arrival, "url"))};
	look_at(&comparison.old, stored);
	look_at(&comparison.new, arrival);
	/* From a name to its field in each, so that wide rows stay linear. */
	struct table olds = {0}, news = {0};
	for (size_t i = 0; i < stored->fields.count; i++)
		table_add(&olds, stored->fields.items[i].name)->value = i;
	for (size_t i = 0; i < arrival->fields.count; i++)
		table_add(&news, arrival->fields.items[i].name)->value = i;

	buffer_add_byte(previous, '{');
	size_t start = previous->size;
	vector_each(name, &olds.entries) {
		const struct table_entry *twin = table_find(&news, name->key);
		span old = record_value(stored,
					&stored->fields.items[name->value]);
		span new =
			twin ? record_value(arrival,
					    &arrival->fields.items[twin->value])
			     : NO_SPAN;
		if (has_changed(&comparison, name->key, old, new))
			add_old_value(previous, start, name->key, old);
	}
	vector_each(name, &news.entries)
		if (!table_find(&olds, name->key) &&
		    has_changed(
			    &comparison, name->key, NO_SPAN,
			    record_value(arrival,
					 &arrival->fields.items[name->value])))
			add_old_value(previous, start, name->key, NO_SPAN);
	bool differs =
		previous->size > start ||
		comparison.old.completeness != comparison.new.completeness;
	buffer_add_byte(previous, '}');
	table_free(&olds);
	table_free(&news);
	identity_free(&comparison.spelling);
	buffer_free(&comparison.old_value);
	return differs;
}
