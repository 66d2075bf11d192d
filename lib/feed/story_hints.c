#include "feed/story_hints.h"

#include "core/hash.h"

enum { HINT_COUNT = 4 };

struct story_hint {
	uint32_t hash, number;
	uint32_t next; /* in its bucket: an index plus one, or 0 */
};

/* One that the record lacks is 0. */
static void find_hashes(uint64_t *hashes, struct identity *identity,
			struct record *record)
{
	struct field *const *named = identity->kind.named;
	span link = identity->clean_link;
	hashes[0] = hash_span(span_cut(&link, '#'));
	hashes[1] = named[FIELD_requested]
			    ? hash_span(identity_clean_field(identity, record,
							     "requested"))
			    : 0;
	hashes[2] = clues_hash_text(record, named[FIELD_title]);
	hashes[3] = clues_hash_text(record, named[FIELD_link_text]);
}

void story_hints_add_hash(struct story_hints *hints, uint32_t number,
			  uint64_t hash)
{
	/* Most are repeats: a title is its link's text, and a URL is clean. */
	for (size_t i = hints->items.count;
	     i-- && hints->items.items[i].number == number;)
		if (hints->items.items[i].hash == (uint32_t)hash)
			return;
	vector_push(&hints->items, (struct story_hint){(uint32_t)hash, number});
}

void story_hints_add(struct story_hints *hints, uint32_t number,
		     struct identity *identity, struct record *record)
{
	uint64_t hashes[HINT_COUNT];
	find_hashes(hashes, identity, record);
	for (size_t i = 0; i < HINT_COUNT; i++)
		if (hashes[i])
			story_hints_add_hash(hints, number, hashes[i]);
}

static uint32_t *bucket_for(const struct story_hints *hints, uint32_t hash)
{
	return &hints->buckets[(uint64_t)hash * hints->bucket_count >> 32];
}

static void update_index(struct story_hints *hints)
{
	if (hints->items.count >= 2 * hints->bucket_count) {
		free(hints->buckets);
		hints->bucket_count = hints->items.count;
		hints->buckets =
			xcalloc(hints->bucket_count, sizeof *hints->buckets);
		hints->indexed_count = 0;
	}
	while (hints->indexed_count < hints->items.count) {
		struct story_hint *hint =
			&hints->items.items[hints->indexed_count++];
		uint32_t *bucket = bucket_for(hints, hint->hash);
		hint->next = *bucket;
		*bucket = (uint32_t)hints->indexed_count;
	}
}

static void take_hash(struct story_hints *hints, uint32_t hash,
		      roster_list *numbers)
{
	for (uint32_t *link = bucket_for(hints, hash); *link;) {
		struct story_hint *hint = &hints->items.items[*link - 1];
		if (hint->hash == hash) {
			vector_push(numbers, hint->number);
			*link = hint->next;
		} else {
			link = &hint->next;
		}
	}
}

static int compare_numbers(const void *left, const void *right)
{
	const uint32_t *a = left, *b = right;
	return COMPARE(*a, *b);
}

static void take(struct story_hints *hints, const uint64_t *hashes,
		 size_t count, roster_list *numbers)
{
	update_index(hints);
	for (size_t i = 0; i < count; i++)
		if (hashes[i])
			take_hash(hints, (uint32_t)hashes[i], numbers);
	/* In a roster, the first story to be entered keeps a clue. */
	vector_sort_unique(numbers, compare_numbers);
}

void story_hints_take(struct story_hints *hints, struct identity *identity,
		      struct record *record, roster_list *numbers)
{
	uint64_t hashes[HINT_COUNT];
	numbers->count = 0;
	if (!hints->items.count)
		return;
	find_hashes(hashes, identity, record);
	take(hints, hashes, HINT_COUNT, numbers);
}

void story_hints_take_hash(struct story_hints *hints, uint64_t hash,
			   roster_list *numbers)
{
	numbers->count = 0;
	if (hints->items.count)
		take(hints, &hash, 1, numbers);
}

void story_hints_free(struct story_hints *hints)
{
	vector_free(&hints->items);
	free(hints->buckets);
	*hints = (struct story_hints){0};
}
