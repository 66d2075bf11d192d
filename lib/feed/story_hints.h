/*
 * Finds the stored stories that an arrival may be, without reading them whole.
 * All the evidence of query/record_clues.h needs two stories to share a URL, a
 * title or the text of a link, so only those are indexed. Zero is empty.
 */
#ifndef WASH_STORY_HINTS_H
#define WASH_STORY_HINTS_H

#include "feed/roster.h"

/* The fields that story_hints_add needs. */
#define STORY_HINT_FIELDS "url requested title link_text"

struct story_hints {
	VECTOR(struct story_hint) items;
	/* Filled by searches. Each is an index in `items`, plus one. */
	uint32_t *buckets;
	size_t bucket_count, indexed_count;
};

/* These two follow identity_find_link. */
void story_hints_add(struct story_hints *hints, uint32_t number,
		     struct identity *identity, struct record *record);

/*
 * Sets `numbers`, in order, to the stories that share a hint with the record,
 * and uses up those hints. A story has several, so it may be given again.
 */
void story_hints_take(struct story_hints *hints, struct identity *identity,
		      struct record *record, roster_list *numbers);

/* The same for any other hash that the story just added may be sought by. */
void story_hints_add_hash(struct story_hints *hints, uint32_t number,
			  uint64_t hash);
void story_hints_take_hash(struct story_hints *hints, uint64_t hash,
			   roster_list *numbers);

void story_hints_free(struct story_hints *hints);

#endif
