/* Which of a page's lists is the one that the page is for. */
#ifndef WASH_MAIN_LIST_H
#define WASH_MAIN_LIST_H

#include "extract/rows/cards.h"

/*
 * Fills `cards` with the main list, read by cards_read, or leaves it empty.
 * `spare` is for the lists that are tried. Returns how sure it is, from 0 to 1.
 */
float main_list_find(struct cards *cards, struct cards *spare,
		     struct page *page);

#endif
