/*
 * Tells which of the records met so far a record is, by their clues. Members
 * are numbered from 1, and 0 is none. Zero is empty.
 */
#ifndef WASH_ROSTER_H
#define WASH_ROSTER_H

#include "core/hashmap.h"
#include "feed/query/record_clues.h"

/* Of the clues of a member's newest version, what a match is checked by. */
struct roster_member {
	uint32_t exact, title, text, guid;
	uint32_t same_headline; /* an earlier provisional member */
	uint8_t completeness;
	bool is_story, is_gone;
};

struct roster {
	struct hashmap by_clue, by_headline, provisional_by_headline;
	VECTOR(struct roster_member) members;

	/*
	 * Most clues are never looked for, and a list is cheaper to add to than
	 * a map. So a story's proofs wait until its title comes again, and
	 * headlines wait until a provisional story comes.
	 */
	VECTOR(struct waiting_proofs) waiting_proofs;
	struct hashmap by_title; /* to an index in `waiting_proofs`, plus one */
	VECTOR(struct waiting_headline) waiting_headlines;
};

typedef VECTOR(uint32_t) roster_list;

/* Enters a member, or its next version. Its former URLs still lead to it. */
void roster_enter(struct roster *roster, uint32_t number,
		  const struct clues *clues);
void roster_remove(struct roster *roster, uint32_t number);
bool roster_is_provisional(const struct roster *roster, uint32_t number);

/* Starts to load what roster_find will need. */
void roster_prefetch(const struct roster *roster, const struct clues *clues);

/* Prefers a whole story to a provisional one. */
uint32_t roster_find(struct roster *roster, const struct clues *clues);

/* Adds the provisional members that a story takes the place of. */
void roster_list_provisional(const struct roster *roster,
			     const struct clues *clues, roster_list *list);
void roster_free(struct roster *roster);

#endif
