#include "feed/roster.h"

struct waiting_proofs {
	uint64_t proofs[CLUES_PROOFS];
	uint32_t number; /* 0 once they are in `by_clue` */
};

struct waiting_headline {
	uint64_t headline;
	uint32_t number;
};

static struct roster_member *reserve(struct roster *roster, uint32_t number)
{
	while (roster->members.count <= number)
		vector_push(&roster->members,
			    (struct roster_member){.is_gone = true});
	return &roster->members.items[number];
}

static uint32_t look_up(const struct roster *roster, const struct hashmap *map,
			uint64_t clue)
{
	uint32_t number = clue ? hashmap_get(map, clue) : 0;
	return number && !roster->members.items[number].is_gone ? number : 0;
}

/* Of the stories that share a clue, the first keeps it. */
static void offer_clue(struct roster *roster, struct hashmap *map,
		       uint64_t clue, uint32_t number)
{
	uint32_t *holder = clue ? hashmap_at(map, clue) : NULL;
	if (holder && roster->members.items[*holder].is_gone)
		*holder = number;
}

static void offer_proofs(struct roster *roster, const uint64_t *proofs,
			 uint32_t number)
{
	for (size_t i = 0; i < CLUES_PROOFS; i++)
		offer_clue(roster, &roster->by_clue, proofs[i], number);
}

/* Returns whether any member has the title, and so may have its proofs. */
static bool release_proofs(struct roster *roster, uint64_t title)
{
	uint32_t place = hashmap_get(&roster->by_title, title);
	if (!place)
		return false;
	struct waiting_proofs *first = &roster->waiting_proofs.items[place - 1];
	if (first->number)
		offer_proofs(roster, first->proofs, first->number);
	first->number = 0;
	return true;
}

static void enter_proofs(struct roster *roster, const struct clues *clues,
			 uint32_t number)
{
	if (release_proofs(roster, clues->title)) {
		offer_proofs(roster, clues->proofs, number);
		return;
	}
	struct waiting_proofs first = {.number = number};
	memcpy(first.proofs, clues->proofs, sizeof first.proofs);
	vector_push(&roster->waiting_proofs, first);
	*hashmap_at(&roster->by_title, clues->title) =
		(uint32_t)roster->waiting_proofs.count;
}

void roster_enter(struct roster *roster, uint32_t number,
		  const struct clues *clues)
{
	struct roster_member *member = reserve(roster, number);
	bool is_new = member->is_gone;
	*member = (struct roster_member){
		(uint32_t)clues->exact, (uint32_t)clues->title,
		(uint32_t)clues->text,  (uint32_t)clues->guid,
		member->same_headline,  clues->completeness,
		clues->page != 0};
	struct hashmap *map = &roster->by_clue;
	*hashmap_at(map, clues->exact) = number;
	if (!clues->page)
		return;
	if (clues->page != clues->exact)
		offer_clue(roster, map, clues->page, number);
	offer_clue(roster, map, clues->requested, number);
	enter_proofs(roster, clues, number);
	if (!clues->headline)
		return;
	if (clues->completeness != STORY_PROVISIONAL) {
		vector_push(&roster->waiting_headlines,
			    (struct waiting_headline){clues->headline, number});
	} else if (is_new) {
		uint32_t *last = hashmap_at(&roster->provisional_by_headline,
					    clues->headline);
		member->same_headline = *last;
		*last = number;
	}
}

void roster_remove(struct roster *roster, uint32_t number)
{
	reserve(roster, number)->is_gone = true;
}

bool roster_is_provisional(const struct roster *roster, uint32_t number)
{
	return number < roster->members.count &&
	       !roster->members.items[number].is_gone &&
	       roster->members.items[number].completeness == STORY_PROVISIONAL;
}

static uint32_t find_exact(const struct roster *roster,
			   const struct clues *clues)
{
	uint32_t number = look_up(roster, &roster->by_clue, clues->exact);
	if (number)
		return roster->members.items[number].exact ==
				       (uint32_t)clues->exact
			       ? number
			       : 0;
	if (!clues->guid)
		return 0;
	number = look_up(roster, &roster->by_clue, clues->exact_but_guid);
	return number && !roster->members.items[number].guid ? number : 0;
}

/*
 * A URL that both have is not enough: a fragment may name another entry, and
 * /latest may lead to another story each day.
 */
static uint32_t find_by_url(const struct roster *roster,
			    const struct clues *clues, uint64_t url)
{
	uint32_t number = look_up(roster, &roster->by_clue, url);
	if (!number)
		return 0;
	const struct roster_member *member = &roster->members.items[number];
	uint32_t title = (uint32_t)clues->title, guid = (uint32_t)clues->guid;
	if (!member->is_story || (guid && member->guid && guid != member->guid))
		return 0;
	/* A provisional story has no title to differ in. */
	if (!title || !member->title || title == member->title)
		return number;
	bool has_same_text =
		clues->text && member->text == (uint32_t)clues->text;
	return clues->requested && has_same_text ? number : 0;
}

/* A headline joins a provisional story to a whole one, and no other pair. */
static uint32_t find_by_headline(struct roster *roster,
				 const struct clues *clues)
{
	if (clues->completeness != STORY_PROVISIONAL) {
		uint32_t number =
			look_up(roster, &roster->provisional_by_headline,
				clues->headline);
		return roster_is_provisional(roster, number) ? number : 0;
	}
	vector_each(waiting, &roster->waiting_headlines)
		offer_clue(roster, &roster->by_headline, waiting->headline,
			   waiting->number);
	roster->waiting_headlines.count = 0;
	return look_up(roster, &roster->by_headline, clues->headline);
}

void roster_prefetch(const struct roster *roster, const struct clues *clues)
{
	hashmap_prefetch(&roster->by_clue, clues->exact);
	hashmap_prefetch(&roster->by_title, clues->title);
}

uint32_t roster_find(struct roster *roster, const struct clues *clues)
{
	roster_prefetch(roster, clues);
	uint32_t exact = find_exact(roster, clues);
	if (!clues->page || (exact && !roster_is_provisional(roster, exact)))
		return exact;
	uint32_t found[4 + CLUES_PROOFS] = {exact};
	size_t count = 1;
	found[count++] = find_by_url(roster, clues, clues->page);
	found[count++] = find_by_url(roster, clues, clues->requested);
	if (release_proofs(roster, clues->title))
		for (size_t i = 0; i < CLUES_PROOFS; i++)
			found[count++] = look_up(roster, &roster->by_clue,
						 clues->proofs[i]);
	found[count++] = find_by_headline(roster, clues);
	uint32_t provisional = 0;
	for (size_t i = 0; i < count; i++) {
		if (found[i] && !roster_is_provisional(roster, found[i]))
			return found[i];
		if (!provisional)
			provisional = found[i];
	}
	return provisional;
}

void roster_list_provisional(const struct roster *roster,
			     const struct clues *clues, roster_list *list)
{
	if (!clues->page || clues->completeness == STORY_PROVISIONAL)
		return;
	uint32_t number =
		clues->headline ? hashmap_get(&roster->provisional_by_headline,
					      clues->headline)
				: 0;
	for (; number; number = roster->members.items[number].same_headline)
		if (roster_is_provisional(roster, number))
			vector_push(list, number);
	uint32_t by_url[] = {find_exact(roster, clues),
			     find_by_url(roster, clues, clues->page),
			     find_by_url(roster, clues, clues->requested)};
	for (size_t i = 0; i < COUNT_OF(by_url); i++)
		if (roster_is_provisional(roster, by_url[i]))
			vector_push(list, by_url[i]);
}

void roster_free(struct roster *roster)
{
	hashmap_free(&roster->by_clue);
	hashmap_free(&roster->by_headline);
	hashmap_free(&roster->provisional_by_headline);
	vector_free(&roster->members);
	vector_free(&roster->waiting_proofs);
	hashmap_free(&roster->by_title);
	vector_free(&roster->waiting_headlines);
}
