/* Telling words in the names that authors give to elements and files. */
#ifndef WASH_HINT_H
#define WASH_HINT_H

#include "web/html/document.h"

/*
 * Two or more bytes in lower case; a list ends with "". A word of up to three
 * bytes counts only on its own, and a longer one inside other words too.
 */
typedef char hint_word[16];

/* Ignores case. The text must lie in a page's source or in a buffer. */
bool hint_in_text(span text, const hint_word *words);

/* The same, but no letter may touch the word: "logo" is not in "catalogo". */
bool hint_alone_in_text(span text, const hint_word *words);

/* Looks in the element's class, id, itemprop, rel and data-testid. */
bool hint_in_node(const struct document *document, node_id id,
		  const hint_word *words);

/*
 * Looks in the element and in its ancestors inside <body>, `levels` elements in
 * all. Returns the nearest that has one of the words, or 0.
 */
node_id hint_around(const struct document *document, node_id id, int levels,
		    const hint_word *words);

#endif
