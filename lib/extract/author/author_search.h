/* The work on one page's authors. For this folder only. */
#ifndef WASH_AUTHOR_SEARCH_H
#define WASH_AUTHOR_SEARCH_H

#include "extract/author/author.h"

#define AUTHOR_LIMIT 30
#define USER_NAME_SIZE_LIMIT 40
#define BYLINE_SIZE_LIMIT 200

struct author_search {
	struct authors *authors;
	struct page *page;
	struct document *document;
	span site;
	/* The headline, or a part's first node. No box around it is foreign. */
	node_id anchor;
	bool is_part;
	bool wants_hidden; /* once no byline is found in sight */
	bool wants_person; /* since the metadata has named an organisation */
	span own_name;     /* the site's, if it was given as the author */
	size_t count;      /* of names */
};

static inline bool author_search_has_any(const struct author_search *search)
{
	return search->count;
}

/* Adds the names in a list such as "Ann Lee, Bo Ek and Cy Orr, Reuters". */
void author_search_add(struct author_search *search, span names);

/* Whether a node belongs to a comment, a teaser, a quotation or a picture. */
bool author_search_is_foreign(const struct author_search *search, node_id id);

/* Adds what an element that is known to be a byline names. */
void author_search_byline(struct author_search *search, node_id byline);

/*
 * These look at the nodes from `first` up to `end`, unless there are names
 * already. In order: elements that are named as bylines; lines with a label
 * such as "By"; links to users; and a name beside its portrait.
 */
void author_search_marked(struct author_search *search, node_id first,
			  node_id end);
void author_search_labelled(struct author_search *search, node_id first,
			    node_id end);
void author_search_users(struct author_search *search, node_id first,
			 node_id end);
void author_search_portrayed(struct author_search *search, node_id first,
			     node_id end);

/* The same with a reader of one line's text, which gives a name or absent. */
void author_search_lines(struct author_search *search, node_id first,
			 node_id end, span (*read)(span line));

#endif
