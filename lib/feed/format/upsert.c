#include "feed/format/upsert.h"

#include "feed/format/entry_id.h"
#include "feed/query/change.h"
#include "feed/store/versions.h"

void upsert_add_id(struct buffer *out, struct identity *identity,
		   struct record *record, span name)
{
	/* An archive's story keeps its id when its URL changes. */
	span pinned = identity->role == ROLE_OF_STORY
			      ? version_pinned_id(record)
			      : NO_SPAN;
	identity_add_uuid(out, identity->chosen.size ? identity->chosen
			       : pinned.size         ? pinned
						     : name);
}

void upsert_add_spare_id(struct buffer *out, struct identity *identity,
			 struct record *record)
{
	if (identity->chosen.size)
		return;
	if (identity->role == ROLE_OF_STORY) {
		struct buffer name = {0};
		entry_id_add_spare(&name, identity, record);
		identity_add_uuid(out, buffer_span(&name));
		buffer_free(&name);
	} else if (identity_may_share_id(identity)) {
		identity_add_uuid(out, identity->key);
	}
}

/* A record on its way in. Its identity is the upserter's. */
struct arrival {
	struct record *record;
	struct clues clues;
};

/* What is stored under an id. */
enum holder {
	HOLDER_NONE,
	HOLDER_SAME, /* a version of the arrival */
	HOLDER_OTHER,
	HOLDER_MOVED, /* another story, which once had the arrival's URL */
};

static uint32_t number_of(struct upserter *upserter, span id)
{
	const struct table_entry *entry = table_add(&upserter->ids, id);
	return (uint32_t)(entry - upserter->ids.entries.items) + 1;
}

static struct table_entry *story_at(struct upserter *upserter, uint32_t number)
{
	return &upserter->ids.entries.items[number - 1];
}

static void enter(struct upserter *upserter, span id, const struct clues *clues)
{
	if (!clues->page)
		return;
	uint32_t number = number_of(upserter, id);
	story_at(upserter, number)->value = true;
	roster_enter(&upserter->roster, number, clues);
}

void upsert_note(struct upserter *upserter, span id, struct record *record)
{
	identity_find_link(&upserter->stored_identity, record);
	if (upserter->stored_identity.has_own_link &&
	    id.size == IDENTITY_UUID_SIZE)
		story_hints_add(&upserter->hints, number_of(upserter, id),
				&upserter->stored_identity, record);
}

/* Reads `stored`, and enters it in the roster if it is a story. */
static bool read_stored(struct upserter *upserter, span id, struct clues *clues)
{
	const struct upsert_store *store = &upserter->store;
	if (!store->read(store->database, id, &upserter->stored))
		return false;
	identity_of(&upserter->stored_identity, &upserter->stored);
	clues_of(clues, &upserter->stored_identity, &upserter->stored);
	enter(upserter, id, clues);
	return true;
}

static bool are_at_one_url(span a, span b)
{
	return span_equal(span_cut(&a, '#'), span_cut(&b, '#'));
}

static enum holder find_holder(struct upserter *upserter,
			       const struct arrival *arrival, span id)
{
	const struct clues *new = &arrival->clues;
	struct clues old;
	if (!read_stored(upserter, id, &old))
		return HOLDER_NONE;
	if (old.exact == new->exact || upserter->identity.chosen.size)
		return HOLDER_SAME;
	if (!new->page)
		return HOLDER_OTHER;
	/* A table of chosen columns may lack the URL. */
	if (!old.page)
		return HOLDER_SAME;
	/* Only its id is left to show that the arrival's URL led to it. */
	bool has_moved = !are_at_one_url(upserter->stored_identity.clean_link,
					 upserter->identity.clean_link);
	struct roster pair = {0};
	roster_enter(&pair, 1, &old);
	if (has_moved) {
		old.requested = new->page;
		roster_enter(&pair, 1, &old);
	}
	bool is_same = roster_find(&pair, new);
	roster_free(&pair);
	return is_same ? HOLDER_SAME : has_moved ? HOLDER_MOVED : HOLDER_OTHER;
}

/* Moves `id` on past those that other records hold. */
static enum holder find_own_id(struct upserter *upserter,
			       const struct arrival *arrival, span *id,
			       span spare_id)
{
	enum holder holder = find_holder(upserter, arrival, *id);
	if (holder >= HOLDER_OTHER && spare_id.size)
		holder = find_holder(upserter, arrival, *id = spare_id);
	/* A URL such as /today leads to one story after another. */
	while (holder == HOLDER_MOVED) {
		span last = arena_copy(&arrival->record->arena, *id);
		upserter->scratch.size = 0;
		identity_add_uuid(&upserter->scratch, last);
		*id = buffer_span(&upserter->scratch);
		holder = find_holder(upserter, arrival, *id);
	}
	return holder;
}

/* Enters in the roster all the stored stories that the arrival may be. */
static void enter_candidates(struct upserter *upserter, struct record *record)
{
	const struct upsert_store *store = &upserter->store;
	if (!upserter->has_listed)
		store->list(store->database);
	upserter->has_listed = true;
	story_hints_take(&upserter->hints, &upserter->identity, record,
			 &upserter->numbers);
	value_list *ids = &upserter->wanted_ids;
	ids->count = 0;
	vector_each(number, &upserter->numbers)
		if (!story_at(upserter, *number)->value)
			vector_push(ids, story_at(upserter, *number)->key);
	if (store->prefetch)
		store->prefetch(store->database, ids->items, ids->count);
	vector_each(id, ids)
		read_stored(upserter, *id, &(struct clues){0});
}

static void remove_provisional(struct upserter *upserter,
			       const struct clues *clues, span kept_id)
{
	const struct upsert_store *store = &upserter->store;
	upserter->numbers.count = 0;
	if (store->remove)
		roster_list_provisional(&upserter->roster, clues,
					&upserter->numbers);
	vector_each(number, &upserter->numbers) {
		span id = story_at(upserter, *number)->key;
		if (span_equal(id, kept_id))
			continue;
		store->remove(store->database, id);
		roster_remove(&upserter->roster, *number);
	}
}

/* Its own id comes first, so that copies stored earlier all stay in use. */
static bool find_story(struct upserter *upserter, const struct arrival *arrival,
		       span *id, bool is_at_own_id)
{
	enter_candidates(upserter, arrival->record);
	bool is_settled = is_at_own_id &&
			  !roster_is_provisional(&upserter->roster,
						 number_of(upserter, *id));
	uint32_t number =
		is_settled ? 0
			   : roster_find(&upserter->roster, &arrival->clues);
	if (number)
		*id = story_at(upserter, number)->key;
	remove_provisional(upserter, &arrival->clues, *id);
	if (!number && !is_at_own_id)
		return false;
	/* The candidates may have taken its place in `stored`. */
	bool is_read = !number && !upserter->wanted_ids.count;
	return is_read || read_stored(upserter, *id, &(struct clues){0});
}

span upsert_place(struct upserter *upserter, struct record *record, span id,
		  span spare_id)
{
	struct arrival arrival = {record};
	identity_of(&upserter->identity, record);
	clues_of(&arrival.clues, &upserter->identity, record);
	bool is_stored =
		find_own_id(upserter, &arrival, &id, spare_id) == HOLDER_SAME;
	if (arrival.clues.page)
		is_stored = find_story(upserter, &arrival, &id, is_stored);
	if (is_stored && (!change_may_replace(&upserter->stored, record) ||
			  change_is_lesser_copy(&upserter->stored, record)))
		return NO_SPAN;
	enter(upserter, id, &arrival.clues);
	return id;
}

void upserter_free(struct upserter *upserter)
{
	table_free(&upserter->ids);
	story_hints_free(&upserter->hints);
	roster_free(&upserter->roster);
	identity_free(&upserter->identity);
	identity_free(&upserter->stored_identity);
	record_free(&upserter->stored);
	vector_free(&upserter->numbers);
	vector_free(&upserter->wanted_ids);
	buffer_free(&upserter->scratch);
}
