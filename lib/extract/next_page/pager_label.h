/* What a link's words, signs and neighbours say about where it leads. */
#ifndef WASH_PAGER_LABEL_H
#define WASH_PAGER_LABEL_H

#include "page/texts.h"

/* The later, the surer that the link leads to the next page. */
enum pager_label {
	LABEL_NONE,
	LABEL_OTHER,     /* a title, "Next story", "Previous" */
	LABEL_HINT,      /* an arrow, "Load more", or a class such as "next" */
	LABEL_NEXT,      /* which may mean the next story too */
	LABEL_FOLLOWER,  /* the number after that of the current page */
	LABEL_NEXT_PAGE, /* or "Older posts" */
};

/* A quick test of a link's first text, which is false for most links. */
bool pager_text_may_be_label(span text);

/* What the link shows, or else what its attributes say. */
enum pager_label pager_label_of(struct page *page, node_id link);

/* The page number that a text ends in, as in "[3]" or "Pages: 3"; or 0. */
unsigned pager_number_of(span text);

/* Whether a link or its box is named as "pager", "pagination" and so on are. */
bool pager_is_around(const struct document *document, node_id link);

/* Whether a link to a numbered page comes just before this one. */
bool pager_has_numbers_before(struct page *page, node_id link);

#endif
