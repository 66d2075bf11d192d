/* Cuts a page into blocks of text, and chooses those that are its body. */
#ifndef WASH_BODY_H
#define WASH_BODY_H

#include "extract/body/page_type.h"
#include "extract/title/title.h"

enum block_flag {
	BLOCK_HIDDEN = 1 << 0,   /* HIDING_UNSEEN */
	BLOCK_HEADLINE = 1 << 1, /* shows the page's title */
	BLOCK_CAPTION = 1 << 2,  /* of a picture */
	BLOCK_CONTROL = 1 << 3,  /* the words on a button or a label */
	BLOCK_MENU = 1 << 4,  /* the first entry of one, which stands for all */
	BLOCK_APART = 1 << 5, /* in another story, a gallery or legal terms */
};

/*
 * Text between the edges of block elements, of which <br> is one. A <pre> and
 * a row of a table of data are one block each.
 */
struct block {
	node_id first, end; /* its text nodes lie from `first` up to `end` */
	node_id element;    /* the nearest block element around it */
	uint32_t size;      /* in bytes, without spare white space */
	uint32_t link_size;
	float score; /* the chance that it is body, from 0 to 1 */
	uint8_t flags;
	bool kept;
};

/* What became of a node, and of all inside it. */
enum body_verdict {
	VERDICT_NONE, /* it holds no text: white space, a picture, a script */
	VERDICT_DROPPED, /* it holds only text that goes */
	VERDICT_KEPT,    /* it is kept text, or holds some */
};

/* Zero is empty; reuse one. It describes the page until its next load. */
struct body {
	VECTOR(struct block) blocks; /* in the page's order */
	VECTOR(uint8_t) verdicts;    /* by node */
	node_id root; /* the smallest element around all kept text, or 0 */
	/*
	 * The body as the page's JSON-LD gives it, if the page does not show
	 * it; else absent. It is HTML, and then no block is kept.
	 */
	span declared;
	float confidence; /* from 0 to 1 */
	enum page_type type;
	bool is_paywalled; /* only the opening is there */
	struct body_work *work;
};

void body_find(struct body *body, struct page *page, const struct title *title);

/*
 * Overrules the model: keeps all that a reader sees in the roots, which are in
 * ascending order and may nest, except for the headline.
 */
void body_take(struct body *body, struct page *page, const struct title *title,
	       const node_id *roots, size_t count);

/* In bytes of text. */
size_t body_kept_size(const struct body *body);

void body_free(struct body *body);

static inline enum body_verdict body_verdict(const struct body *body,
					     node_id id)
{
	return body->verdicts.items[id];
}

#endif
