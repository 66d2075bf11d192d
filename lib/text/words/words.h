/* Cutting text into words, in any script. */
#ifndef WASH_WORDS_H
#define WASH_WORDS_H

#include "core/buffer.h"

bool words_has_letter_or_digit(span text);

/*
 * Takes the next word off `*rest`, as written; empty when there is none. Marks,
 * inner apostrophes and the points of "3.14" and "U.S" stay in their word. A
 * run of a script without spaces (Chinese, Japanese, Thai) comes whole.
 */
span words_next(span *rest);

/* The same, and says whether it took such a run. */
span words_take(span *rest, bool *unspaced);

/* The share of a name's first words that a text has too. */
double words_share(span name, span text);

/* Gives words in the form in which they are counted and listed. */
struct word_reader {
	span rest;
	bool turkish;  /* I is the capital of ı, and endings follow a ' */
	bool unspaced; /* the last word was a run of a script without spaces */
	span written;  /* the last word, in the text */
	struct buffer word;
};

/*
 * As words_next, but composed, in lower case, and without a possessive or an
 * elided article: "Baker’s" gives "baker", and "l'État" gives "état". A code
 * name such as "COVID-19" is one word, and a URL or e-mail address is none.
 */
span words_read(struct word_reader *reader);

#endif
