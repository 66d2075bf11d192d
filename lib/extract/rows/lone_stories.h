/* A front page sets its lead story, and other blocks, unlike its main list. */
#ifndef WASH_LONE_STORIES_H
#define WASH_LONE_STORIES_H

#include "extract/rows/cards.h"

/*
 * Adds a card, in the page's order, for each headline outside the margins whose
 * link is new and has the shape of the cards' links.
 */
void lone_stories_add(struct cards *cards, struct page *page);

#endif
