/* The text of nodes, as a reader sees it. */
#ifndef WASH_TEXT_H
#define WASH_TEXT_H

#include "web/html/document.h"

/*
 * Collapses white space, no-break spaces included, and leaves none at either
 * end. Soft hyphens, zero-width spaces and control characters are dropped.
 */
struct text_writer {
	struct buffer *out;
	size_t start;   /* where this text begins in `out` */
	bool space_due; /* before the next word; callers may set it */
};

static inline struct text_writer text_begin(struct buffer *out)
{
	return (struct text_writer){out, out->size, false};
}

/* Adds text that is not from HTML, so `&amp;` stays as it is. */
void text_add_plain(struct text_writer *writer, span text);

/* Adds text whose entities are still to be decoded. */
void text_add_encoded(struct text_writer *writer, span text);

/* Adds one text node. */
void text_add_leaf(struct text_writer *writer, const struct document *document,
		   node_id id);

/*
 * Adds a node and all inside it. <br> and the edges of blocks separate words.
 * Descendants with TRAIT_UNSEEN, and titles of drawings, give nothing.
 */
void text_add_node(struct text_writer *writer, const struct document *document,
		   node_id id);

/* Whether text_add_node leaves out this descendant's content. */
static inline bool html_is_unseen(const struct node *node)
{
	return tag_has(node->tag, TRAIT_UNSEEN) ||
	       (node->tag == TAG_TITLE && (node->flags & NODE_SVG));
}

/* Adds a node's text to the buffer. */
void html_add_text(struct buffer *out, const struct document *document,
		   node_id id);

/* A node's text, which lasts until the next parse. */
span html_text(struct document *document, node_id id);

/* Adds one text node, decoded, with its white space as it is. */
void html_add_verbatim(struct buffer *out, const struct document *document,
		       node_id id);

#endif
