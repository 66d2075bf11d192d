/* The part of a page that makes one nugget or row, and what can be read of it.
 */
#ifndef WASH_EXCERPT_H
#define WASH_EXCERPT_H

#include "page/page.h"
#include "web/select/xpath.h"

/* A hit, and the siblings after it that were merged with it. */
struct excerpt {
	struct hit hit;
	node_id last;
};

static inline struct excerpt excerpt_of(struct hit hit)
{
	return (struct excerpt){hit, hit.element};
}

/* The whole page, as its <html> element. */
#define EXCERPT_OF_PAGE ((struct excerpt){{1}, 1})

static inline bool excerpt_is_page(const struct excerpt *excerpt)
{
	return excerpt->hit.element == 1 && !excerpt->hit.value.data;
}

/*
 * What the page decodes or resolves between two calls goes into `spare`, which
 * the caller can then empty: a long URL that many excerpts share would fill the
 * memory. No fact of the page may be worked out meanwhile, as it would be lost.
 */
static inline void excerpt_swap_arena(struct page *page, struct arena *spare)
{
	struct arena own = page->document.arena;
	page->document.arena = *spare;
	*spare = own;
}

/* The merged element after `id`, or 0. */
node_id excerpt_next(const struct document *document,
		     const struct excerpt *excerpt, node_id id);

/*
 * Adds the text. A URL attribute is made absolute, and a link with no text
 * takes its label.
 */
void excerpt_add_text(struct buffer *out, struct page *page,
		      const struct excerpt *excerpt);

/* Spares nested excerpts, and siblings, the same walk. Zero it for each page.
 */
struct link_memory {
	node_id from, to;      /* no link lies from the one up to the other */
	node_id parent, above; /* the link that is or holds that parent */
};

/* The closest link, or 0. */
node_id excerpt_closest_link(struct link_memory *memory,
			     const struct document *document,
			     const struct excerpt *excerpt);

/* The URL of the closest link, or absent. */
span excerpt_link(struct link_memory *memory, struct page *page,
		  const struct excerpt *excerpt);

/* The element's URL as written, if it is a link; else absent. */
span excerpt_link_address(const struct document *document, node_id id);

#endif
