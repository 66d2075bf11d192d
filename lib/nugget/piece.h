/* The part of a page that makes one nugget or row, and what can be read of it.
 */
#ifndef WASH_NUGGET_PIECE_H
#define WASH_NUGGET_PIECE_H

#include "page/page.h"
#include "select/xpath.h"

/* A hit, and the siblings after it that were merged with it. */
struct piece {
	struct hit hit;
	node_id last;
};

static inline struct piece piece_of(struct hit hit)
{
	return (struct piece){hit, hit.element};
}

/* The merged element after `id`, or 0. */
node_id piece_next(const struct document *document, const struct piece *piece,
		   node_id id);

/*
 * Adds the text. An address attribute is made absolute, and a link with no text
 * takes its label.
 */
void piece_add_text(struct buffer *out, struct page *page,
		    const struct piece *piece);

/* Spares nested pieces, and siblings, the same walk. Zero it for each page. */
struct link_memory {
	node_id from, to;      /* no link lies from the one up to the other */
	node_id parent, above; /* the link that is or holds that parent */
};

/* The address of the closest link, or absent. */
span piece_link(struct link_memory *memory, struct page *page,
		const struct piece *piece);

/* The element's address as written, if it is a link; else absent. */
span link_address(const struct document *document, node_id id);

#endif
