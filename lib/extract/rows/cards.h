/*
 * The title and the link of each item of a list. Items are read side by side:
 * what all of them say ("Add to basket"), or link to (a category), is neither.
 */
#ifndef WASH_CARDS_H
#define WASH_CARDS_H

#include "page/page.h"

/* A shorter title is a label, as in a menu. */
enum { HEADLINE_SIZE = 20 };

/* An item: an element, and perhaps siblings after it, as <dd> follows <dt>. */
struct card {
	node_id first, end;
	node_id title; /* an element whose text or label is the title; or 0 */
	node_id link;  /* or 0 */
	float quality; /* from 0 to 1: how clear and how distinct the two are */
	uint64_t key;  /* equal for cards with the same title and link */
	uint32_t size, title_size; /* of its text, and of its title's */
	bool names_price;          /* by a class */
	bool is_typical; /* its title is where most cards have theirs */
	uint32_t first_clue, clue_count;
};

/* An element that may be a card's title or link. */
struct clue {
	node_id node, link;
	/* Numbers, which are equal for equal values in one list; 0 is none. */
	uint32_t text, href, place;
	uint32_t size; /* of its text */
	float score;   /* as a title, by the card alone */
	bool is_link, has_image, is_aside;
};

/* How many cards have a text, an href, or their title in a place. */
struct card_tally {
	uint32_t count, last_card;
};

/* Zero is empty; reuse one. */
struct cards {
	VECTOR(struct card) list;
	VECTOR(struct clue) clues;
	VECTOR(struct card_tally) tallies;
	struct numbering numbering;
};

/* Fills in each card of `list`, of which `first` and `end` are set. */
void cards_read(struct cards *cards, struct page *page);

/* Whether most cards have the text of this element of one. */
bool cards_all_say(const struct cards *cards, const struct card *card,
		   node_id id);

/* The mean of the cards' `quality`. */
float cards_quality(const struct cards *cards);

void cards_free(struct cards *cards);

/* For cards.c: adds a card's clues, with hashes in place of numbers. */
void clues_find(struct cards *cards, struct page *page, struct card *card);

#endif
