/* What each element holds and where it stands, as far as lists care. For
 * repeats.c. */
#ifndef WASH_REPEAT_NODES_H
#define WASH_REPEAT_NODES_H

#include "page/page.h"

enum repeat_mark {
	/* These pass down to descendants. */
	REPEAT_IN_MARGIN = 1 << 0,
	REPEAT_IN_MAIN = 1 << 1,
	REPEAT_IN_HIDDEN = 1 << 2,
	REPEAT_IN_LINK = 1 << 3,
	/* These pass up to ancestors. */
	REPEAT_HAS_LINK = 1 << 4,
	REPEAT_HAS_IMAGE = 1 << 5,
	REPEAT_HAS_PRICE = 1 << 6,
	REPEAT_HAS_H1 = 1 << 7,
	REPEAT_HAS_ANY = REPEAT_HAS_LINK | REPEAT_HAS_IMAGE | REPEAT_HAS_PRICE |
			 REPEAT_HAS_H1,
	REPEAT_COVERED = 1 << 8, /* its text is in a list that was given */
};

struct repeat_node {
	uint32_t text_size, headings;
	uint32_t shape; /* the set of its children's tags, roughly */
	float worth;    /* as an item of a list; 0 until it is asked for */
	uint16_t marks;
};

/* Fills an array that has an entry for each node. */
void repeat_nodes_read(struct repeat_node *nodes, struct page *page);

/* The more an element is like a card, the more it is worth. */
float repeat_node_worth(const struct repeat_node *node, enum tag tag);

#endif
