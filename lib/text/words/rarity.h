/* How much a word says of a text, judged by how few sites use it. */
#ifndef WASH_RARITY_H
#define WASH_RARITY_H

#include "core/span.h"

/* A word that is no rarer than this is never worth a tag by itself. */
#define RARITY_OF_COMMONEST 1
#define RARITY_OF_UNKNOWN 7

/* For a word of words_read: from 1, as for "said", to 7. A number has 0. */
unsigned word_rarity(span word);

#endif
