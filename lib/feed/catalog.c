#include "feed/catalog.h"

#include "core/hash.h"
#include "core/report.h"
#include "feed/store/frame.h"

/* By then, reading every story whole costs less than searching on. */
enum { MOST_SEARCHES = 2000 };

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

static bool parse(struct catalog *catalog, span line, uint64_t place)
{
	const char *fault = record_parse(&catalog->record, line);
	if (fault)
		report_at(catalog, place, fault);
	return !fault;
}

bool catalog_read(struct catalog *catalog, uint32_t number)
{
	uint64_t place = versions_place(&catalog->versions, number);
	return place != VERSION_GONE &&
	       parse(catalog, archive_line(&catalog->archive, place), place);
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

static struct catalog_hint hint_of(const struct identity *identity,
				   struct record *record, uint32_t number)
{
	struct field *const *named = identity->kind.named;
	return (struct catalog_hint){
		number, (uint32_t)hash_span(identity->clean_link),
		(uint32_t)clues_hash_text(record, named[FIELD_title]),
		(uint32_t)clues_hash_text(record, named[FIELD_link_text])};
}

static void note_holder(struct catalog *catalog, uint64_t id, uint32_t number)
{
	uint32_t *holder = hashmap_at(&catalog->holder_by_id, id);
	if (!*holder || catalog_is_gone(catalog, *holder) ||
	    (catalog_item(catalog, number)->is_story &&
	     !catalog_item(catalog, *holder)->is_story))
		*holder = number;
}

/* Follows identity_of, and returns the record's number. */
static uint32_t add_item(struct catalog *catalog, struct encoder *encoder,
			 struct record *record, uint64_t place)
{
	struct identity *identity = &encoder->identity;
	version_names *names = &catalog->names;
	bool is_marked = version_names_of(names, identity, record);
	hashmap_prefetch(&catalog->versions.by_name, *names->items);
	catalog->scratch.size = 0;
	struct record_keys keys = record_keys_of(catalog->plan, encoder, record,
						 &catalog->scratch);
	hashmap_prefetch(&catalog->holder_by_id, keys.hashes.id);
	keys.is_archived = true;
	record_keys_pack(&catalog->scratch, catalog->plan, &keys);

	uint32_t number =
		versions_add(&catalog->versions, names, is_marked, place);
	for (size_t i = 1; i < names->count; i++)
		roster_remove(&catalog->roster,
			      hashmap_get(&catalog->versions.by_name,
					  names->items[i]));
	if (number > catalog->items.count)
		vector_push(&catalog->items, (struct catalog_item){0});
	struct catalog_item *item = catalog_item(catalog, number);
	item->keys = arena_take(&catalog->arena, &catalog->scratch);
	item->is_story = identity->role == ROLE_OF_STORY;
	item->lines++;
	note_holder(catalog, keys.hashes.id, number);
	return number;
}

/* Of the version that the catalog's record replaces, after identity_of. */
static uint64_t find_earlier_place(struct catalog *catalog)
{
	version_names_of(&catalog->names, &catalog->encoder.identity,
			 &catalog->record);
	uint32_t number =
		hashmap_get(&catalog->versions.by_name, *catalog->names.items);
	return number ? versions_place(&catalog->versions, number)
		      : VERSION_GONE;
}

static void add_line(struct catalog *catalog, span line, uint64_t place,
		     bool may_skim, uint64_t leftover_start)
{
	struct record *record = &catalog->record;
	struct identity *identity = &catalog->encoder.identity;
	bool is_skimmed = may_skim && archive_skim(line, record);
	if (!is_skimmed && !parse(catalog, line, place))
		return;
	identity_of(identity, record);
	bool is_leftover = place >= leftover_start;
	uint64_t earlier_place =
		is_leftover ? find_earlier_place(catalog) : VERSION_GONE;
	uint32_t number = add_item(catalog, &catalog->encoder, record, place);
	if (is_leftover &&
	    (earlier_place == VERSION_GONE || earlier_place < leftover_start))
		vector_push(&catalog->leftovers,
			    (struct catalog_leftover){number, earlier_place});
	if (is_skimmed)
		vector_push(&catalog->hints, hint_of(identity, record, number));
	else
		enter_record(catalog, number, identity, record);
}

static void forget(struct catalog *catalog)
{
	versions_free(&catalog->versions);
	vector_free(&catalog->items);
	vector_free(&catalog->hints);
	vector_free(&catalog->leftovers);
	roster_free(&catalog->roster);
	hashmap_free(&catalog->row_by_link);
	hashmap_free(&catalog->holder_by_id);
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
	uint32_t number = add_item(catalog, encoder, record,
				   archive_append(&catalog->archive, record));
	if (clues)
		enter(catalog, number, clues);
	else
		enter_record(catalog, number, &encoder->identity, record);
	return number;
}

/* A row's name is mostly its `exact`, and its id its `link`. */
void catalog_prefetch(const struct catalog *catalog, const struct clues *clues)
{
	hashmap_prefetch(&catalog->roster.by_clue, clues->exact);
	hashmap_prefetch(&catalog->versions.by_name, clues->exact);
	hashmap_prefetch(&catalog->row_by_link, clues->link);
	hashmap_prefetch(&catalog->holder_by_id, clues->link);
}

static void read_skimmed(struct catalog *catalog, struct catalog_hint *hint)
{
	if (hint->number && catalog_read(catalog, hint->number)) {
		identity_of(&catalog->encoder.identity, &catalog->record);
		enter_record(catalog, hint->number, &catalog->encoder.identity,
			     &catalog->record);
	} else if (hint->number) {
		/* Only a sound line may turn an arrival away, or hold its id.
		 */
		catalog->versions.places.items[hint->number - 1] = VERSION_GONE;
	}
	hint->number = 0;
}

void catalog_prepare_search(struct catalog *catalog, struct identity *identity,
			    struct record *record)
{
	if (!catalog->hints.count)
		return;
	struct catalog_hint wanted = hint_of(identity, record, 0);
	span asked = identity_clean_field(identity, record, "requested");
	uint32_t requested =
		asked.size ? (uint32_t)hash_span(asked) : wanted.link;
	bool wants_all = ++catalog->searches > MOST_SEARCHES;
	vector_each(hint, &catalog->hints)
		if (wants_all || hint->link == wanted.link ||
		    hint->link == requested ||
		    (wanted.title && hint->title == wanted.title) ||
		    (wanted.link_text && hint->link_text == wanted.link_text))
			read_skimmed(catalog, hint);
	if (wants_all)
		catalog->hints.count = 0;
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
}
