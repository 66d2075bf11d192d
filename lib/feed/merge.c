#include "feed/merge.h"

#include "core/record/claim.h"
#include "feed/query/change.h"
#include "feed/store/frame.h"

/* What a frame starts with. The record follows, if it passed the tests. */
struct arrival {
	struct clues clues;
	bool can_wait, is_marked;
	uint64_t name; /* if it comes from another archive */
};

void merge_encode(struct buffer *out, struct encoder *encoder,
		  struct record *record, bool has_passed)
{
	struct identity *identity = &encoder->identity;
	identity_of(identity, record);
	struct arrival arrival = {.can_wait = identity->role != ROLE_OF_STORY};
	clues_of(&arrival.clues, identity, record);
	if (record_has(record, "first_seen")) {
		version_names names = {0};
		arrival.is_marked = version_names_of(&names, identity, record);
		arrival.name = *names.items;
		arrival.can_wait = true;
		vector_free(&names);
	}
	size_t frame = frame_open(out);
	buffer_add(out, BYTES_OF(arrival));
	if (has_passed)
		record_write(record, out);
	frame_close(out, frame);
}

static bool was_seen_later(struct catalog *catalog, uint32_t a, uint32_t b)
{
	struct record_keys first, second;
	record_keys_unpack(&first, catalog->plan,
			   catalog_item(catalog, a)->keys);
	record_keys_unpack(&second, catalog->plan,
			   catalog_item(catalog, b)->keys);
	return dating_seconds(first.dating.seen) >
	       dating_seconds(second.dating.seen);
}

/*
 * Version 1 stored each change of a row as a row of its own. Where several have
 * the link, the one to go on from is the last with the same title and columns.
 */
static uint32_t find_row(struct merge *merge, const struct clues *clues,
			 uint32_t same)
{
	struct catalog *catalog = &merge->catalog;
	uint32_t last = hashmap_get(&catalog->row_by_link, clues->link),
		 alike = last;
	while (alike &&
	       (catalog_is_gone(catalog, alike) ||
		catalog_item(catalog, alike)->title != (uint32_t)clues->title ||
		catalog_item(catalog, alike)->shape != (uint32_t)clues->shape))
		alike = catalog_item(catalog, alike)->same_link;
	if (same && alike && was_seen_later(catalog, alike, same)) {
		vector_push(&merge->replaced, same);
		return alike;
	}
	if (same || alike)
		return same ? same : alike;
	if (!last || catalog_item(catalog, last)->same_link)
		return 0;
	/* A podcast's episodes may all link to the show's page. */
	return clues->guid && catalog_item(catalog, last)->guid ? 0 : last;
}

/* Returns the number of the stored record that the arrival is, or 0. */
static uint32_t find_stored(struct merge *merge, const struct clues *clues)
{
	struct catalog *catalog = &merge->catalog;
	merge->replaced.count = 0;
	if (clues->page && catalog->hints.items.count) {
		identity_find_link(&merge->encoder.identity, &merge->record);
		catalog_prepare_search(catalog, &merge->encoder.identity,
				       &merge->record);
	}
	uint32_t number = roster_find(&catalog->roster, clues);
	roster_list_provisional(&catalog->roster, clues, &merge->replaced);
	if (!clues->link)
		return number;
	uint32_t by_guid = clues->guid ? hashmap_get(&catalog->row_by_link,
						     clues->link + clues->guid)
				       : 0;
	bool is_shared = row_links_is_shared(&merge->links, clues->link);
	/* A feed may also give one guid to entries that differ. */
	if (by_guid && !number &&
	    !row_links_is_shared(&merge->links, clues->link + clues->guid))
		return by_guid;
	return is_shared ? number : find_row(merge, clues, number);
}

static void lock(struct merge *merge)
{
	catalog_lock(&merge->catalog);
	merge->now.size = 0;
	date_add_iso(&merge->now, date_now());
}

/* For no date, the time at which the archive was locked. */
static span time_text(struct merge *merge, struct date date)
{
	struct record *record = &merge->record;
	if (!date.precision)
		return buffer_span(&merge->now);
	record->scratch.size = 0;
	date_add_iso(&record->scratch, date);
	return arena_take(&record->arena, &record->scratch);
}

/* The identity is then the one that a later run will find in the line. */
static void settle(struct merge *merge)
{
	archive_order_fields(&merge->record);
	identity_of(&merge->encoder.identity, &merge->record);
}

static struct catalog_item *append(struct merge *merge,
				   const struct clues *clues)
{
	uint32_t number = catalog_append(&merge->catalog, &merge->encoder,
					 &merge->record, clues);
	struct catalog_item *item = catalog_item(&merge->catalog, number);
	item->has_arrived = true;
	return item;
}

/* Whether another entry of the archive has the id that this one would get. */
static bool id_is_taken(struct merge *merge)
{
	struct catalog *catalog = &merge->catalog;
	struct identity *identity = &merge->encoder.identity;
	struct entry_hashes own = entry_id_hashes(identity, &merge->record);
	uint32_t holder = catalog_find_holder(catalog, own.id);
	if (!holder)
		return false;
	struct catalog_item *item = catalog_item(catalog, holder);
	struct record_keys keys;
	record_keys_unpack(&keys, catalog->plan, item->keys);
	return keys.hashes.entry != own.entry || identity->chosen.size ||
	       (item->is_story && identity->role == ROLE_OF_STORY);
}

static void add_record(struct merge *merge, const struct clues *clues)
{
	struct record *record = &merge->record;
	struct identity *identity = &merge->encoder.identity;
	if (!record_has(record, "first_seen"))
		record_set_text(record, "first_seen",
				time_text(merge, dating_first_seen(record)));
	settle(merge);
	bool is_marked = version_names_of(&merge->names, identity, record);
	merge->names.count = 1;
	uint64_t *name = merge->names.items, own_name = *name;
	/* The step is odd, and far from any other name's. */
	while (catalog_find_name(&merge->catalog, *name))
		*name += merge->catalog.items.count * 0x9E3779B97F4A7C15 | 1;
	merge->id.size = 0;
	if (id_is_taken(merge))
		entry_id_add_spare(&merge->id, identity, record);
	else
		buffer_add(&merge->id, version_pinned_id(record));
	/* A line with no mark may be skimmed, which would miss these. */
	bool is_plain = identity->role != ROLE_OF_STORY ||
			(!identity->part.size && !identity->guid.size &&
			 !identity->kind.named[FIELD_part] &&
			 identity->completeness != STORY_PROVISIONAL);
	if (merge->id.size || *name != own_name || (!is_plain && !is_marked)) {
		version_mark(record, &merge->names, buffer_span(&merge->id),
			     NO_SPAN, subscriptions_others(record));
		settle(merge);
	}
	/* Storing can make a story provisional, but it changes no row. */
	bool has_same_clues = identity->role != ROLE_OF_STORY &&
			      clues_exact(identity) == clues->exact;
	append(merge, has_same_clues ? clues : NULL)->is_new = true;
}

/* Adds the names of the other records that the arrival takes the place of. */
static void add_replaced_names(struct merge *merge, uint32_t number)
{
	struct catalog *catalog = &merge->catalog;
	struct identity *identity = &catalog->encoder.identity;
	vector_each(other, &merge->replaced) {
		if (*other == number || !catalog_read(catalog, *other))
			continue;
		identity_of(identity, &catalog->record);
		version_names_of(&catalog->names, identity, &catalog->record);
		if (*vector_last(&merge->names) != *catalog->names.items)
			vector_push(&merge->names, *catalog->names.items);
	}
}

/* The catalog's record is the stored version. */
static void add_version(struct merge *merge, uint32_t number, bool has_changed)
{
	struct record *record = &merge->record,
		      *stored = &merge->catalog.record;
	struct identity *identity = &merge->encoder.identity;
	span changed = has_changed
			       ? time_text(merge, dating_of_version(record))
			       : arena_copy(&record->arena,
					    json_text(version_changed(stored),
						      &stored->arena));
	identity_of(identity, stored);
	version_names_of(&merge->names, identity, stored);
	merge->names.count = 1;
	merge->id.size = merge->line.size = 0;
	entry_id_add(&merge->id, identity, stored);
	span first_seen = record_get(stored, "first_seen");
	if (first_seen.data)
		record_set(record, "first_seen", first_seen);
	else
		record_set_text(record, "first_seen",
				time_text(merge, dating_first_seen(stored)));
	record_remove(record, VERSION_MARK);
	identity_find_link(identity, record);
	entry_id_add(&merge->line, identity, record);
	span id = buffer_span(&merge->id);
	add_replaced_names(merge, number);
	version_mark(record, &merge->names,
		     span_equal(id, buffer_span(&merge->line)) ? NO_SPAN : id,
		     changed, buffer_span(&merge->also));
	settle(merge);
	struct catalog_item *item = append(merge, NULL);
	if (has_changed && !item->previous.data)
		item->previous =
			arena_take(&merge->catalog.arena, &merge->previous);
}

/* The archive notes each try, so that wash-fetch --skip can space them out. */
static bool is_due_try(struct merge *merge, const struct catalog_item *item)
{
	struct record *stored = &merge->catalog.record;
	struct date now = dating_of_version(&merge->record);
	int64_t first = dating_seconds(dating_first_seen(stored));
	return merge->encoder.identity.kind.named[FIELD_visited] &&
	       first != INT64_MIN && now.precision && !item->has_arrived &&
	       completeness_try_is_due(item->lines, first,
				       date_to_unix(dating_of_version(stored)),
				       date_to_unix(now));
}

static bool replaces_others(const struct merge *merge, uint32_t number)
{
	vector_each(other, &merge->replaced)
		if (*other != number)
			return true;
	return false;
}

/* Adds the stored version again, with a new mark. */
static void repeat_version(struct merge *merge, uint32_t number)
{
	merge->previous.size = 0;
	record_write(&merge->catalog.record, &merge->previous);
	record_parse(&merge->record, buffer_span(&merge->previous));
	merge->replaced.count = 0;
	add_version(merge, number, false);
}

static void consider_version(struct merge *merge, const struct clues *clues,
			     uint32_t number)
{
	struct catalog *catalog = &merge->catalog;
	struct record *record = &merge->record, *stored = &catalog->record;
	struct catalog_item *item = catalog_item(catalog, number);
	uint32_t lines = item->lines;
	bool has_new_feed = subscriptions_join(&merge->also, stored, record);
	enum completeness before =
		catalog->roster.members.items[number].completeness;
	bool is_as_complete = clues->completeness == before;
	/* Of a run's repeats the first counts, unless a later one is newer. */
	bool is_repeat = item->has_arrived && is_as_complete &&
			 (!record_has(record, "visited") ||
			  dating_seconds(dating_of_version(record)) <=
				  dating_seconds(dating_of_version(stored)));
	/* Its identity holds all that counts, unless it is a feed's entry. */
	struct identity *identity = &merge->encoder.identity;
	identity_find_link(identity, record);
	is_repeat |= !clues->page && !identity->chosen.size &&
		     !(identity->kind.writers & BY_ENTRY) &&
		     catalog->roster.members.items[number].exact ==
			     (uint32_t)clues->exact;
	merge->previous.size = 0;
	if (!is_repeat && change_may_replace(stored, record)) {
		if (is_as_complete && before == STORY_PROVISIONAL) {
			if (is_due_try(merge, item))
				add_version(merge, number, false);
		} else if (!change_is_lesser_copy(stored, record) &&
			   change_find(stored, record, &merge->previous)) {
			add_version(merge, number, true);
		} else if (replaces_others(merge, number)) {
			add_version(merge, number, false);
		}
	}
	item = catalog_item(catalog, number);
	item->has_arrived = true;
	if (has_new_feed && item->lines == lines)
		repeat_version(merge, number);
}

/* Until their pages show that they are one, each feed's entry is its own. */
static bool is_entry_of_other_feed(struct merge *merge,
				   const struct clues *clues)
{
	return clues->link &&
	       subscriptions_differ(subscription_of(&merge->record),
				    subscription_of(&merge->catalog.record));
}

static void store(struct merge *merge, span frame)
{
	struct arrival arrival;
	frame_take_object(&frame, &arrival, sizeof arrival);
	catalog_prefetch(&merge->catalog, &arrival.clues);
	if (!frame.size || record_parse(&merge->record, frame))
		return;
	uint32_t number = find_stored(merge, &arrival.clues);
	if (number && catalog_read(&merge->catalog, number) &&
	    !is_entry_of_other_feed(merge, &arrival.clues))
		consider_version(merge, &arrival.clues, number);
	else
		add_record(merge, &arrival.clues);
}

static void put_aside(struct merge *merge, const struct arrival *arrival,
		      span frame)
{
	uint64_t place = spool_end(&merge->waiting);
	spool_add(&merge->waiting, frame);
	size_t count = merge->imported.places.count;
	if (arrival->name) {
		merge->names.count = 0;
		vector_push(&merge->names, arrival->name);
		versions_add(&merge->imported, &merge->names,
			     arrival->is_marked, place);
	} else {
		vector_push(&merge->imported.places, place);
	}
	const struct clues *clues = &arrival->clues;
	if (!clues->link || count == merge->imported.places.count)
		return;
	row_links_add(&merge->links, clues->exact, clues->link);
	if (clues->guid)
		row_links_add(&merge->links, clues->exact,
			      clues->link + clues->guid);
}

void merge_collect(struct merge *merge, span frames)
{
	bool is_locked = false;
	while (frames.size) {
		span frame = frame_take(&frames);
		struct arrival arrival;
		memcpy(&arrival, frame.data, sizeof arrival);
		if (arrival.can_wait) {
			put_aside(merge, &arrival, frame);
		} else if (frame.size > sizeof arrival) {
			if (!is_locked)
				lock(merge);
			is_locked = true;
			store(merge, frame);
		}
	}
	if (is_locked)
		archive_unlock(&merge->catalog.archive);
}

/* What a killed run added or changed counts as this run's. */
static void adopt_leftover(struct merge *merge,
			   struct catalog_leftover leftover)
{
	struct catalog *catalog = &merge->catalog;
	struct catalog_item *item = catalog_item(catalog, leftover.number);
	item->is_new |= leftover.earlier_place == VERSION_GONE;
	if (item->is_new)
		return;
	merge->line.size = merge->previous.size = 0;
	buffer_add(&merge->line,
		   archive_line(&catalog->archive, leftover.earlier_place));
	if (record_parse(&merge->record, buffer_span(&merge->line)) ||
	    !catalog_read(catalog, leftover.number))
		return;
	/* One more try at a provisional story is no news. */
	identity_find_link(&merge->encoder.identity, &catalog->record);
	if (merge->encoder.identity.completeness == STORY_PROVISIONAL)
		return;
	if (change_find(&merge->record, &catalog->record, &merge->previous))
		item->previous = arena_take(&catalog->arena, &merge->previous);
}

static void store_waiting(struct merge *merge)
{
	catalog_expect_rows(&merge->catalog, merge->links.links.count);
	vector_each(place, &merge->imported.places)
		if (*place != VERSION_GONE)
			store(merge, spool_read(&merge->waiting, place));
	spool_free(&merge->waiting);
	versions_free(&merge->imported);
	row_links_free(&merge->links);
}

void merge_finish(struct merge *merge)
{
	struct catalog *catalog = &merge->catalog;
	lock(merge);
	store_waiting(merge);
	archive_sync(&catalog->archive);
	catalog_end_searches(catalog);
	vector_each(leftover, &catalog->leftovers)
		adopt_leftover(merge, *leftover);
	for (uint32_t number = 1; number <= catalog->items.count; number++) {
		const struct catalog_item *item = catalog_item(catalog, number);
		if (catalog_is_gone(catalog, number) ||
		    (catalog->plan->only_new && !item->is_new &&
		     !item->previous.data))
			continue;
		struct record_keys keys;
		span key = record_keys_unpack(&keys, catalog->plan, item->keys);
		destinations_offer(merge->destinations, &keys, key, NO_SPAN,
				   number);
	}
}

span merge_fetch(void *store, uint64_t place)
{
	struct merge *merge = store;
	struct catalog *catalog = &merge->catalog;
	struct record *record = &catalog->record;
	uint32_t number = (uint32_t)place;
	if (!catalog_read(catalog, number))
		return NO_SPAN;
	const struct catalog_item *item = catalog_item(catalog, number);
	if (catalog->plan->only_new && !item->is_new) {
		if (record_has(record, "previous"))
			record_move_aside(record, "previous");
		record_set(record, "previous", item->previous);
	}
	merge->line.size = 0;
	const char *fault = destinations_encode(
		merge->destinations, &merge->encoder, record, &merge->line);
	if (fault)
		catalog_report(catalog, number, fault);
	return buffer_span(&merge->line);
}

void merge_close(struct merge *merge)
{
	catalog_free(&merge->catalog);
	encoder_free(&merge->encoder);
	record_free(&merge->record);
	vector_free(&merge->names);
	vector_free(&merge->replaced);
	buffer_free(&merge->line);
	buffer_free(&merge->id);
	buffer_free(&merge->now);
	buffer_free(&merge->previous);
	buffer_free(&merge->also);
}
