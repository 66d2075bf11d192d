/*
 * The body's lexicon as text, for the build and for training. Each line has a
 * stem's source, the stem, and its weights in the order of `enum weight` and
 * then of `enum page_type`:
 *
 *	name share -52 -61 3 -8 0 2 -5 1 -9
 *
 * A byte that is no whole, visible character is written as \xNN. A stem has two
 * slots to choose from, and is left out if earlier ones have taken both: so the
 * file starts with its most telling stems.
 */
#ifndef WASH_LEXICON_FILE_H
#define WASH_LEXICON_FILE_H

#include "extract/body/stems.h"

/* The word for a source below STEM_SOURCE_COUNT, or NULL if it has none. */
const char *lexicon_file_source(unsigned source);

/* Fills the lexicon, or dies. */
void lexicon_file_read(struct stem_lexicon *lexicon, const char *path);

#endif
