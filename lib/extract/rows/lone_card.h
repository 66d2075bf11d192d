/* The one item on the last page of a listing, where nothing repeats. */
#ifndef WASH_LONE_CARD_H
#define WASH_LONE_CARD_H

#include "extract/rows/cards.h"

/* Puts it in the empty list, if the page has one. */
void lone_card_find(struct cards *cards, struct page *page);

#endif
