/* Cutting text into words, in any script. */
#ifndef WASH_WORDS_WORDS_H
#define WASH_WORDS_WORDS_H

#include "base/span.h"

bool words_has_letter_or_digit(span text);

/*
 * Takes the next word off `*rest`, as written; empty when there is none. Marks,
 * inner apostrophes and the point of "3.14" stay in their word. A run of a
 * script without spaces (Chinese, Japanese, Thai) comes whole.
 */
span words_next(span *rest);

#endif
