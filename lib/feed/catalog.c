#include "feed/catalog.h"

#include "core/hash.h"
#include "core/report.h"
#include "feed/store/frame.h"

static void report_at(struct catalog *catalog, uint64_t place,
		      const char *fault)
{
	if (hashset_add(&catalog->damaged, hash_span(BYTES_OF(place))))
		report_failure("%s: line %zu: %s", catalog->archive.file.name,
			       archive_line_number(&catalog->archive, place),
			       fault);
}

void catalog_report(struct catalog *catalog, uint32_t number, const char *fault)
{
	report_at(catalog, versions_place(&catalog->versions, number), fault);
}

static bool parse(struct catalog *catalog, struct record *record, span line,
		  uint64_t place)
{
	const char *fault = record_parse(record, line);
	if (fault)
		report_at(catalog, place, fault);
	return !fault;
}

static bool read_into(struct catalog *catalog, struct record *record,
		      uint32_t number)
{
	uint64_t place = versions_place(&catalog->versions, number);
	return place != VERSION_GONE &&
	       parse(catalog, record, archive_line(&catalog->archive, place),
		     place);
}

bool catalog_read(struct catalog *catalog, uint32_t number)
{
	return read_into(catalog, &catalog->record, number);
}

static void enter(struct catalog *catalog, uint32_t number,
		  const struct clues *clues)
{
	roster_enter(&catalog->roster, number, clues);
	if (!clues->link)
		return;
	struct catalog_item *item = catalog_item(catalog, number);
	item->title = (uint32_t)clues->title;
	item->guid = (uint32_t)clues->guid;
	item->shape = (uint32_t)clues->shape;
	if (clues->guid)
		*hashmap_at(&catalog->row_by_link, clues->link + clues->guid) =
			number;
	uint32_t *last = hashmap_at(&catalog->row_by_link, clues->link);
	if (*last < number) {
		item->same_link = *last;
		*last = number;
	}
}

/* Follows identity_of. */
static void enter_record(struct catalog *catalog, uint32_t number,
			 struct identity *identity, struct record *record)
{
	struct clues clues;
	clues_of(&clues, identity, record);
	enter(catalog, number, &clues);
}

static void note_holder(struct catalog *catalog, uint64_t id, uint32_t number)
{
	uint32_t *holder = hashmap_at(&catalog->holder_by_id, id);
	if (!*holder || catalog_is_gone(catalog, *holder) ||
	    (catalog_item(catalog, number)->is_story &&
	     !catalog_item(catalog, *holder)->is_story))
		*holder = number;
}

static void read_skimmed(struct catalog *catalog, uint32_t number)
{
	struct record *record = &catalog->skimmed.record;
	struct identity *identity = &catalog->skimmed.identity;
	struct catalog_item *item = catalog_item(catalog, number);
	item->is_skimmed = false;
	/* Only a sound line may turn an arrival away, or hold its id. */
	if (!read_into(catalog, record, number)) {
		catalog->versions.places.items[number - 1] = VERSION_GONE;
		return;
	}
	identity_of(identity, record);
	version_names_of(&catalog->skimmed.names, identity, record);
	/* Of two lines with one name, the later has it. */
	uint32_t *named = hashmap_at(&catalog->versions.by_name,
				     *catalog->skimmed.names.items);
	*named = MAXIMUM(*named, number);
	struct record_keys keys;
	record_keys_unpack(&keys, catalog->plan, item->keys);
	note_holder(catalog, keys.hashes.id, number);
	enter_record(catalog, number, identity, record);
}

static void read_hinted(struct catalog *catalog)
{
	vector_each(number, &catalog->skimmed.numbers)
		if (catalog_item(catalog, *number)->is_skimmed)
			read_skimmed(catalog, *number);
}

/* It must precede any use of a name or an id in the maps. */
static void prepare_look_up(struct catalog *catalog, uint64_t hash)
{
	story_hints_take_hash(&catalog->hints, hash, &catalog->skimmed.numbers);
	read_hinted(catalog);
}

void catalog_prepare_search(struct catalog *catalog, struct identity *identity,
			    struct record *record)
{
	story_hints_take(&catalog->hints, identity, record,
			 &catalog->skimmed.numbers);
	read_hinted(catalog);
}

uint32_t catalog_find_name(struct catalog *catalog, uint64_t name)
{
	prepare_look_up(catalog, name);
	return hashmap_get(&catalog->versions.by_name, name);
}

uint32_t catalog_find_holder(struct catalog *catalog, uint64_t id)
{
	prepare_look_up(catalog, id);
	uint32_t holder = hashmap_get(&catalog->holder_by_id, id);
	return holder && !catalog_is_gone(catalog, holder) ? holder : 0;
}

/* Gives the item a version's keys, and returns the hash of its entry's id. */
static uint64_t set_item(struct catalog *catalog, uint32_t number,
			 struct encoder *encoder, struct record *record)
{
	catalog->scratch.size = 0;
	struct record_keys keys = record_keys_of(catalog->plan, encoder, record,
						 &catalog->scratch);
	keys.is_archived = true;
	record_keys_pack(&catalog->scratch, catalog->plan, &keys);
	if (number > catalog->items.count)
		vector_push(&catalog->items, (struct catalog_item){0});
	struct catalog_item *item = catalog_item(catalog, number);
	item->keys = arena_take(&catalog->arena, &catalog->scratch);
	item->is_story = encoder->identity.role == ROLE_OF_STORY;
	item->lines++;
	return keys.hashes.id;
}

/*
 * Follows identity_of, and returns the record's number. `clues` may be NULL, if
 * they are not known yet.
 */
static uint32_t add_whole(struct catalog *catalog, struct encoder *encoder,
			  struct record *record, uint64_t place,
			  const struct clues *clues)
{
	version_names *names = &catalog->names;
	bool is_marked = version_names_of(names, &encoder->identity, record);
	prepare_look_up(catalog, *names->items);
	for (size_t i = 1; i < names->count; i++)
		roster_remove(&catalog->roster,
			      catalog_find_name(catalog, names->items[i]));
	uint32_t number =
		versions_add(&catalog->versions, names, is_marked, place);
	uint64_t id = set_item(catalog, number, encoder, record);
	prepare_look_up(catalog, id);
	note_holder(catalog, id, number);
	if (clues)
		enter(catalog, number, clues);
	else
		enter_record(catalog, number, &encoder->identity, record);
	return number;
}

/* The same for the catalog's record, which is skimmed and so has no mark. */
static uint32_t add_skimmed(struct catalog *catalog, uint64_t place)
{
	struct record *record = &catalog->record;
	struct identity *identity = &catalog->encoder.identity;
	vector_push(&catalog->versions.places, place);
	uint32_t number = (uint32_t)catalog->versions.places.count;
	uint64_t id = set_item(catalog, number, &catalog->encoder, record);
	catalog_item(catalog, number)->is_skimmed = true;
	version_names_of(&catalog->names, identity, record);
	story_hints_add(&catalog->hints, number, identity, record);
	story_hints_add_hash(&catalog->hints, number, id);
	story_hints_add_hash(&catalog->hints, number, *catalog->names.items);
	return number;
}

/* Of the version that the catalog's record replaces, after identity_of. */
static uint64_t find_earlier_place(struct catalog *catalog)
{
	version_names_of(&catalog->names, &catalog->encoder.identity,
			 &catalog->record);
	uint32_t number = catalog_find_name(catalog, *catalog->names.items);
	return number ? versions_place(&catalog->versions, number)
		      : VERSION_GONE;
}

static void add_line(struct catalog *catalog, span line, uint64_t place,
		     bool may_skim, uint64_t leftover_start)
{
	struct record *record = &catalog->record;
	bool is_skimmed = may_skim && archive_skim(line, record);
	if (!is_skimmed && !parse(catalog, record, line, place))
		return;
	identity_of(&catalog->encoder.identity, record);
	bool is_leftover = place >= leftover_start;
	uint64_t earlier_place =
		is_leftover ? find_earlier_place(catalog) : VERSION_GONE;
	uint32_t number = is_skimmed ? add_skimmed(catalog, place)
				     : add_whole(catalog, &catalog->encoder,
						 record, place, NULL);
	if (is_leftover &&
	    (earlier_place == VERSION_GONE || earlier_place < leftover_start))
		vector_push(&catalog->leftovers,
			    (struct catalog_leftover){number, earlier_place});
}

void catalog_end_searches(struct catalog *catalog)
{
	story_hints_free(&catalog->hints);
	roster_free(&catalog->roster);
	hashmap_free(&catalog->versions.by_name);
	hashmap_free(&catalog->row_by_link);
	hashmap_free(&catalog->holder_by_id);
}

static void forget(struct catalog *catalog)
{
	catalog_end_searches(catalog);
	versions_free(&catalog->versions);
	vector_free(&catalog->items);
	vector_free(&catalog->leftovers);
	hashset_free(&catalog->damaged);
	arena_free(&catalog->arena);
	catalog->arena = (struct arena){0};
}

void catalog_lock(struct catalog *catalog)
{
	if (archive_lock(&catalog->archive, catalog->plan->archive))
		forget(catalog);
	bool may_skim = record_keys_need_only_skimming(catalog->plan);
	uint64_t leftover_start = UINT64_MAX;
	if (catalog->plan->only_new && !catalog->unreported.path.size) {
		unreported_open(&catalog->unreported, catalog->plan->archive,
				catalog->archive.size);
		leftover_start = catalog->unreported.start;
	}
	span line;
	for (uint64_t place; archive_next(&catalog->archive, &line, &place);)
		add_line(catalog, line, place, may_skim, leftover_start);
}

uint32_t catalog_append(struct catalog *catalog, struct encoder *encoder,
			struct record *record, const struct clues *clues)
{
	return add_whole(catalog, encoder, record,
			 archive_append(&catalog->archive, record), clues);
}

void catalog_expect_rows(struct catalog *catalog, size_t count)
{
	hashmap_reserve(&catalog->roster.by_clue, count);
	hashmap_reserve(&catalog->versions.by_name, count);
	hashmap_reserve(&catalog->row_by_link, count);
	hashmap_reserve(&catalog->holder_by_id, count);
}

/* A record's name is mostly its `exact`, and its id its `link` or `page`. */
void catalog_prefetch(const struct catalog *catalog, const struct clues *clues)
{
	roster_prefetch(&catalog->roster, clues);
	hashmap_prefetch(&catalog->versions.by_name, clues->exact);
	hashmap_prefetch(&catalog->row_by_link, clues->link);
	hashmap_prefetch(&catalog->holder_by_id, clues->link | clues->page);
}

void catalog_free(struct catalog *catalog)
{
	unreported_close(&catalog->unreported);
	archive_close(&catalog->archive);
	forget(catalog);
	encoder_free(&catalog->encoder);
	record_free(&catalog->record);
	vector_free(&catalog->names);
	buffer_free(&catalog->scratch);
	vector_free(&catalog->skimmed.numbers);
	record_free(&catalog->skimmed.record);
	identity_free(&catalog->skimmed.identity);
	vector_free(&catalog->skimmed.names);
}
