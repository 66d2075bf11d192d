/* A page's formulas as TeX, however it shows them. */
#ifndef WASH_FORMULAS_H
#define WASH_FORMULAS_H

#include "page/page.h"

enum formula {
	FORMULA_NONE,
	FORMULA_TWIN, /* a drawing of one whose TeX stands beside it */
	FORMULA_INLINE,
	FORMULA_DISPLAY,
};

/*
 * Tells whether the element, with all inside it, is one formula, and then adds
 * its TeX on one line, without delimiters.
 */
enum formula page_formula(struct page *page, node_id id, struct buffer *out);

/* Whether it has a word, and none of the signs of TeX. */
bool formula_is_prose(span text);

/* Adds TeX on one line, without comments, and with any `$` escaped. */
void formula_add_tex(struct buffer *out, span tex);

/* mathml.c */
void mathml_add_tex(struct buffer *out, struct document *document, node_id id);

#endif
