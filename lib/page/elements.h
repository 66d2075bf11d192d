/* What a page's elements are for, whether they are shown, and which are alike.
 */
#ifndef WASH_ELEMENTS_H
#define WASH_ELEMENTS_H

#include "page/page.h"
#include "page/roles/roles.h"

/*
 * The ways in which a node is not plainly shown; 0 if it is. They come from
 * tags, attributes, inline styles and a few well-known classes, since style
 * sheets are not read.
 */
enum hiding {
	/* Never shown: `hidden`, display:none, a template, a script. */
	HIDING_GONE = 1 << 0,
	/* For screen readers only: a label, or the twin of a drawing. */
	HIDING_FROM_SIGHT = 1 << 1,
	/* aria-hidden: shown, but an ornament or the twin of other text. */
	HIDING_FROM_SPEECH = 1 << 2,
	/* A reader can get to it: a tab, <details>, an accordion, <noscript>.
	 */
	HIDING_FOLDED = 1 << 3,
	/* Shown over the text, and no part of it: a tooltip, a ruby reading. */
	HIDING_GLOSS = 1 << 4,
	/* What a sighted reader would not take for the page's text. */
	HIDING_UNSEEN = HIDING_GONE | HIDING_FROM_SIGHT | HIDING_GLOSS,
};

/* One distinct value of a class, an id or the like, read once for the page. */
struct element_name {
	role_set roles;
	uint32_t first_word;
	uint32_t word_count;
	uint32_t likeness;   /* a hash of its first two lasting words */
	uint32_t shop_roles; /* with a bit above them, once they are known */
};

struct element {
	role_set roles;
	/*
	 * Hashes, which are equal for elements that are alike. `likeness` is of
	 * the tag and the start of the class, and is the tag itself if there is
	 * no class. `path` is of that for all ancestors too, so the items of a
	 * list share it. `tag_path` is of their tags alone.
	 */
	uint32_t likeness, path, tag_path;
	uint32_t first_name;
	uint8_t name_count;
	uint8_t own_hiding;     /* enum hiding, by its own markup */
	uint8_t hiding;         /* and by that of its ancestors */
	uint8_t content_hiding; /* of the text in it */
	bool is_link, is_centred;
	bool is_placed; /* what depends on its ancestors is known */
};

const struct element *page_work_out_element(struct page *page, node_id id);

/* Lasts until the next load. A text node counts as an element with no names. */
static inline const struct element *page_element(struct page *page, node_id id)
{
	const struct page_facts *facts = &page->facts;
	uint32_t number = facts->known & FACT_ELEMENTS
				  ? facts->element_numbers.items[id]
				  : 0;
	return number && facts->elements.items[number - 1].is_placed
		       ? &facts->elements.items[number - 1]
		       : page_work_out_element(page, id);
}

/* The ways in which an element's own markup hides the text in it. */
static inline unsigned element_hides(const struct element *element)
{
	return element->own_hiding |
	       (element->content_hiding & ~element->hiding);
}

/* A node's own roles. Cheaper than page_element, as it reads no ancestor. */
role_set page_roles(struct page *page, node_id id);

/* A node's own SHOP_ROLEs, which are looked up only when they are asked for. */
role_set page_shop_roles(struct page *page, node_id id);

/*
 * The nearest element that has one of the roles, among this one and its
 * ancestors inside <body>, `levels` in all; or 0.
 */
node_id page_role_around(struct page *page, node_id id, int levels,
			 role_set roles);

/*
 * Whether the node is unseen while `anchor` is seen. A wrapper around both does
 * not count, since scripts often reveal a whole story. `anchor` may be 0.
 */
bool page_hides_apart(struct page *page, node_id id, node_id anchor);

/*
 * The number of one of an element's names. Names are numbered from 0 as they
 * are met, so a caller can keep what it makes of each in an array.
 */
static inline uint32_t page_name_number(const struct page *page,
					const struct element *element,
					size_t index)
{
	return page->facts.name_numbers.items[element->first_name + index];
}

/* Sets `*words`, which last until another element is asked about. */
size_t page_name_words(const struct page *page, uint32_t number,
		       const span **words);

#endif
