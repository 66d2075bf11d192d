/* The lists of stop_words/, compiled in. */
#ifndef WASH_STOP_H
#define WASH_STOP_H

#include "text/words/language.h"
#include "text/words/lexicon.h"

/* The lists that hold a word of words_read, given its hash_span. */
list_set stop_lists_with(uint64_t hash);

/* Makes a later look-up of the word quicker. */
void stop_lists_prefetch(uint64_t hash);

/* The lists whose languages a word is a sign of. */
list_set stop_lists_suggested(uint64_t hash);

/* The same for a letter: 0 if it tells nothing. */
list_set stop_lists_with_letter(span letter);

/* The language's own list or that of a very close one. 0 if there is none. */
list_set stop_list_of(struct language language);

/* The language of each list. Empty past the last. */
struct language stop_list_language(size_t number);

#endif
