/* A card's own link is its title's, although its category's may come first. */
#ifndef WASH_TITLE_LINK_H
#define WASH_TITLE_LINK_H

#include "extract/rows/cards.h"

/*
 * Returns the link of the card's title if that is plain to see, and otherwise
 * `first_link`, which is in the card. `card.title` is the element that the user
 * called the title, or 0. Only this card is read, so the answer does not change
 * when its neighbours do. `cards` is working memory.
 */
node_id title_link_find(struct cards *cards, struct page *page,
			struct card card, node_id first_link);

#endif
