#include "core/record/claim.h"

/* wash pins at most a field and its new name. The limit keeps time linear. */
enum { MOST_PINS = 2 * FIELD_COUNT };

static const unsigned adding_writers = 0
#define FIELD(name, writers, added_by, traits) | (added_by)
#include "core/record/fields.inc"
#undef FIELD
	;

const char *record_move_aside(struct record *record, const char *name)
{
	struct buffer *longer = &record->scratch;
	longer->size = 0;
	buffer_add_string(longer, name);
	do
		buffer_add_byte(longer, '_');
	while (record_has(record, buffer_string(longer)));
	span new_name = arena_take(&record->arena, longer);
	record_rename(record, name, new_name);
	return new_name.data;
}

static bool has_name_of(const struct record *record, unsigned writers)
{
	vector_each(field, &record->fields)
		if (own_fields[field_find(field->name)].writers & writers)
			return true;
	return false;
}

/*
 * The writers whose added fields need no pins, because the record shows that it
 * has been through them since version 1.
 */
static unsigned evident_writers(struct record *record)
{
	bool is_article =
		json_type(record_get(record, "page_type")) == JSON_STRING &&
		json_type(record_get(record, "confidence")) == JSON_NUMBER;
	return (is_article ? BY_ARTICLE : 0) |
	       (record_is_entry(record) ? BY_ENTRY : 0);
}

struct claim claim_begin(struct record *record, unsigned writers)
{
	struct claim claim = {writers};
	if (!has_name_of(record, writers))
		return claim;
	struct record_kind kind;
	record_kind(&kind, record);
	unsigned unpinned = evident_writers(record) & BY_ARTICLE;
	for (enum field_id id = 0; id < FIELD_USERS; id++) {
		const struct own_field *own = &own_fields[id];
		if (!(own->writers & writers) || !kind.named[id])
			continue;
		bool is_users = !kind_owns(&kind, id);
		if (!is_users && !(own->added_by & writers & ~unpinned))
			continue;
		struct claimed *claimed =
			arena_allocate(&record->arena, sizeof *claimed);
		*claimed = (struct claimed){
			own, record_value(record, kind.named[id]),
			is_users ? record_move_aside(record, own->name) : NULL,
			claim.first};
		claim.first = claimed;
	}
	return claim;
}

void claim_end(struct record *record, struct claim claim)
{
	for (struct claimed *old = claim.first; old; old = old->next) {
		if (old->new_name)
			record_pin(record, old->new_name, NO_SPAN);
		/* Otherwise version 1 wrote over it, so it never counted. */
		if (old->own->added_by & claim.writers ||
		    !record_has(record, old->own->name))
			record_pin(record, old->own->name, old->value);
	}
	unsigned writers = claim.writers & adding_writers & ~(unsigned)BY_ENTRY;
	if (!writers || !(writers &= ~evident_writers(record)))
		return;
	for (const struct own_field *own = own_fields; own->name; own++)
		if (own->added_by & writers && record_has(record, own->name))
			record_pin(record, own->name, NO_SPAN);
}

static bool identity_rests_on_fields(struct record *record)
{
	if (span_trim(record_text(record, "url")).size)
		return false;
	if (!record_has(record, "batch"))
		return true;
	struct record_kind kind;
	record_kind(&kind, record);
	return !(kind.writers & BY_NUGGET);
}

static span pins_of(struct record *record)
{
	span pins = record_get(record, RECORD_PINS);
	return json_type(pins) == JSON_OBJECT ? pins : NO_SPAN;
}

void record_pin(struct record *record, const char *name, span json)
{
	if (!identity_rests_on_fields(record))
		return;
	span pins = pins_of(record);
	if (json_member(pins, name).data)
		return;
	struct buffer *out = &record->scratch;
	out->size = 0;
	buffer_add(out, span_trim(span_head(pins, pins.size - 1)));
	if (out->size != 1)
		buffer_add_byte(out, out->size ? ',' : '{');
	json_add_string(out, span_of(name));
	buffer_add_byte(out, ':');
	buffer_add(out, json.data ? json : span_of("null"));
	buffer_add_byte(out, '}');
	record_set(record, RECORD_PINS, buffer_span(out));
}

/* Version 1 left out entries with no link, which need more to tell apart. */
static bool counts_in_entry(const struct record *record, span name)
{
	enum field_id id = field_find(name);
	if (!(own_fields[id].added_by & BY_ENTRY))
		return true;
	if (record_has(record, "href"))
		return false;
	return record_has(record, "guid")
		       ? id == FIELD_guid
		       : id == FIELD_summary || id == FIELD_content;
}

struct record *record_as_pinned(struct record *record, struct record *view)
{
	span pins = pins_of(record);
	unsigned evident = evident_writers(record);
	bool is_entry = evident & BY_ENTRY;
	if (!pins.data && !evident)
		return record;
	record_clear(view);
	vector_each(field, &record->fields)
		if (!span_is(field->name, RECORD_PINS) &&
		    !(own_fields[field_find(field->name)].added_by & evident &
		      BY_ARTICLE) &&
		    (!is_entry || counts_in_entry(record, field->name)))
			vector_push(&view->fields, *field);
	struct json_walk walk = json_walk(pins);
	for (int i = 0; i < MOST_PINS && json_next(&walk); i++) {
		const char *name = arena_copy(&view->arena, walk.name).data;
		if (json_type(walk.value) == JSON_NULL)
			record_remove(view, name);
		else
			record_set(view, name, walk.value);
	}
	return view;
}
