/* The lists of shop_phrases.txt. */
#ifndef WASH_SHOP_PHRASES_H
#define WASH_SHOP_PHRASES_H

#include "core/span.h"

/* In the order of the file. */
enum {
	PHRASE_SOLD_OUT = 1 << 0,
	PHRASE_IN_STOCK = 1 << 1,
	PHRASE_CART = 1 << 2,
	PHRASE_AVAILABILITY = 1 << 3,
	PHRASE_SKU = 1 << 4,
	PHRASE_MODEL = 1 << 5,
	PHRASE_GTIN = 1 << 6,
	PHRASE_BRAND = 1 << 7,
	PHRASE_RATING = 1 << 8,
	PHRASE_PREAMBLE = 1 << 9,
};

/* Takes the longest phrase off the start of a text, and returns its lists. */
unsigned shop_phrase_take(span *text);

#endif
