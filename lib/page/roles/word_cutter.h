/*
 * Cuts names and the openings of texts into words, 64 bytes at a time. Roles
 * and the body's lexicon are both looked up by these words.
 */
#ifndef WASH_WORD_CUTTER_H
#define WASH_WORD_CUTTER_H

#include "core/span.h"

/* So many bytes after the text must be readable, as in a page or a buffer. */
#define WORD_CUTTER_PADDING 64

/*
 * These set at most `limit` words, and return how many. A name is cut at all
 * but ASCII letters, and where the case rises.
 */
size_t word_cutter_name(span name, span *words, size_t limit);

/*
 * Takes words and numbers from about the first 128 bytes; in Chinese and
 * Japanese, pairs of characters.
 */
size_t word_cutter_text(span text, span *words, size_t limit);

#endif
