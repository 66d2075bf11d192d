/* Comparing texts as people do, in any script. */
#ifndef WASH_FOLD_H
#define WASH_FOLD_H

#include "core/buffer.h"

/*
 * Adds the text without case, accents or punctuation: its words, with one space
 * between them and none at the ends. "L'Été, à New-York!" gives
 * "lete a new york". Chinese, Japanese and Thai get no spaces. Compare or
 * search the folded forms of both sides.
 */
void fold_add(struct buffer *out, span text);

#endif
