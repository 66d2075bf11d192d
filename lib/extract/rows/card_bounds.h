/* Where the items of a list begin and end. */
#ifndef WASH_CARD_BOUNDS_H
#define WASH_CARD_BOUNDS_H

#include "extract/rows/cards.h"
#include "page/repeats.h"

/*
 * Sets `cards->list` to the items that a repeat's members stand for: each with
 * the wrappers and the siblings that belong to it alone.
 */
void card_bounds_set(struct cards *cards, struct page *page,
		     struct repeat repeat);

#endif
