/*
 * A part of a page as one text for the reader of amounts, for prices.c. Markup
 * decides which digits belong together, and the text says so in the reader's
 * terms: see amount_scanner.
 */
#ifndef WASH_AMOUNT_TEXT_H
#define WASH_AMOUNT_TEXT_H

#include "page/page.h"

/* One text node. */
struct amount_piece {
	node_id node;
	node_id joint;         /* its common ancestor with the piece before */
	uint32_t offset, size; /* in `pieces_text`, and then in `text` */
	bool has_digit, follows_space, starts_line;
	bool is_same_text; /* no element lies between it and the piece before */
};

/* Zero is empty; reuse one. */
struct amount_text {
	VECTOR(struct amount_piece) pieces;
	struct buffer pieces_text, text;
};

struct amount_text_rules {
	unsigned skipped;     /* enum hiding: of elements after the first */
	size_t longest_piece; /* a longer text is prose, and is left out */
};

/* Writes the nodes from `first` up to `end`. */
void amount_text_write(struct amount_text *text, struct page *page,
		       node_id first, node_id end,
		       struct amount_text_rules rules);
void amount_text_free(struct amount_text *text);

#endif
