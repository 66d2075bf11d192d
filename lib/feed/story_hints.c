#include "feed/story_hints.h"

#include "core/hash.h"

enum { MOST_HINTS = 4 };

struct story_hint {
	uint32_t hash, number;
	uint32_t next; /* in its bucket: an index plus one, or 0 */
};

/* Returns how many there are. */
static size_t find_hashes(uint32_t *hashes, struct identity *identity,
			  struct record *record)
{
	struct field *const *named = identity->kind.named;
	span link = identity->clean_link;
	size_t count = 0;
	hashes[count++] = (uint32_t)hash_span(span_cut(&link, '#'));
	if (named[FIELD_requested])
		hashes[count++] = (uint32_t)hash_span(
			identity_clean_field(identity, record, "requested"));
	uint64_t title = clues_hash_text(record, named[FIELD_title]);
	uint64_t link_text = clues_hash_text(record, named[FIELD_link_text]);
	if (title)
		hashes[count++] = (uint32_t)title;
	if (link_text && link_text != title)
		hashes[count++] = (uint32_t)link_text;
	return count;
}

void story_hints_add(struct story_hints *hints, uint32_t number,
		     struct identity *identity, struct record *record)
{
	uint32_t hashes[MOST_HINTS];
	size_t count = find_hashes(hashes, identity, record);
	for (size_t i = 0; i < count; i++)
		vector_push(&hints->items,
			    (struct story_hint){hashes[i], number});
}

static uint32_t *bucket_for(const struct story_hints *hints, uint32_t hash)
{
	return &hints->buckets[hash % hints->bucket_count];
}

/* Few runs search much, so chains of about four are short enough. */
static void update_index(struct story_hints *hints)
{
	if (hints->items.count >= 8 * hints->bucket_count) {
		free(hints->buckets);
		hints->bucket_count = hints->items.count / 4 + 1;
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
	return (*a > *b) - (*a < *b);
}

void story_hints_take(struct story_hints *hints, struct identity *identity,
		      struct record *record, roster_list *numbers)
{
	numbers->count = 0;
	if (!hints->items.count)
		return;
	update_index(hints);
	uint32_t hashes[MOST_HINTS];
	size_t count = find_hashes(hashes, identity, record);
	for (size_t i = 0; i < count; i++)
		take_hash(hints, hashes[i], numbers);
	/* In a roster, the first story to be entered keeps a clue. */
	vector_sort_unique(numbers, compare_numbers);
}

void story_hints_free(struct story_hints *hints)
{
	vector_free(&hints->items);
	free(hints->buckets);
	*hints = (struct story_hints){0};
}
