#include "feed/folding.h"

enum { HAS_PLAIN_LINK = 1, HAS_FRAGMENT };

/* Stories that differ need entries of their own, even at one link. */
static uint64_t find_free_entry(struct folding *folding,
				const struct record_keys *keys)
{
	uint64_t entry = keys->hashes.entry;
	uint32_t *first = hashmap_at(&folding->first_at_link, entry);
	if (!*first) {
		*first = keys->has_fragment ? HAS_FRAGMENT : HAS_PLAIN_LINK;
		return entry;
	}
	/* Otherwise its id would pass to whichever comes first next time. */
	if (*first == HAS_FRAGMENT && keys->has_fragment)
		hashset_add(&folding->holders.displaced, entry);
	hashset_add(&folding->holders.displaced, ~keys->clues.exact);
	return ~keys->clues.exact;
}

/* Returns whether the story is new. */
static bool add_story(struct folding *folding, const struct record_keys *keys,
		      uint64_t *entry)
{
	struct roster *stories = &folding->stories;
	uint32_t number = roster_find(stories, &keys->clues);
	if (number) {
		if (*entry && !keys->is_archived)
			*entry = folding->entries.items[number - 1];
		return false;
	}
	roster_enter(stories, (uint32_t)MAXIMUM(stories->members.count, 1),
		     &keys->clues);
	if (*entry && !keys->is_archived)
		*entry = find_free_entry(folding, keys);
	if (*entry)
		vector_push(&folding->entries, *entry);
	return true;
}

void folding_prefetch(const struct folding *folding,
		      const struct record_keys *keys)
{
	if (keys->clues.page) {
		roster_prefetch(&folding->stories, &keys->clues);
		hashmap_prefetch(&folding->first_at_link, keys->hashes.entry);
	} else if (keys->clues.exact) {
		hashset_prefetch(&folding->others, keys->clues.exact);
	}
}

bool folding_add(struct folding *folding, const struct feed_plan *plan,
		 const struct record_keys *keys, uint64_t *entry)
{
	*entry = keys->is_entry ? keys->hashes.entry : 0;
	/* An archive's entries are settled, and keep their ids. */
	bool folds = plan->unique || (*entry && !keys->is_archived);
	bool is_new = true;
	if (folds && keys->clues.page)
		is_new = add_story(folding, keys, entry);
	else if (plan->unique)
		is_new = hashset_add(&folding->others, keys->clues.exact);
	if (plan->unique && !is_new) {
		folding->repeat_count++;
		return false;
	}
	folding->sketches.similarity = plan->similarity;
	if (keys->has_sketch &&
	    !sketch_index_add(&folding->sketches, &keys->sketch)) {
		folding->similar_count++;
		return false;
	}
	if (*entry && *entry == keys->hashes.entry)
		id_holders_add(&folding->holders, keys->hashes.id, *entry,
			       keys->is_archived || !keys->has_link);
	return true;
}

void folding_free(struct folding *folding)
{
	roster_free(&folding->stories);
	hashset_free(&folding->others);
	sketch_index_free(&folding->sketches);
	vector_free(&folding->entries);
	hashmap_free(&folding->first_at_link);
	id_holders_free(&folding->holders);
}
