/* What each part of a page holds, as far as that tells a post from the rest. */
#ifndef WASH_POST_SIGNS_H
#define WASH_POST_SIGNS_H

#include "core/hashmap.h"
#include "page/page.h"
#include "text/date/date_scan.h"

/* Where a node lies. All of these pass down to its descendants. */
enum post_place {
	POST_UNSEEN = 1 << 0,
	POST_IN_LINK = 1 << 1,
	POST_IN_HEADING = 1 << 2,
	POST_IN_QUOTE = 1 << 3,
	POST_IN_CHROME = 1 << 4, /* a byline, a signature, a button */
	POST_IN_MARGIN = 1 << 5, /* a sidebar, a menu, related links */
	POST_IN_COMMENTS = 1 << 6,
	POST_IN_FORUM = 1 << 7,
	POST_IN_TRIMMING = 1 << 8, /* chrome that is never part of a post */
	POST_IN_DATE = 1 << 9,
	POST_UNDER_HEADING = 1 << 10, /* only a heading says "comments" */
};

struct post_signs {
	/* Bytes of text. `chrome` is what the site adds, such as labels. */
	uint32_t prose, links, chrome;
	uint32_t dates, authors;
	uint32_t headlines; /* headings that link to another page */
};

/* Zero is empty; reuse one. */
struct post_measures {
	VECTOR(uint16_t) places;          /* by node: enum post_place */
	VECTOR(uint32_t) text_before;     /* by node */
	VECTOR(struct post_signs) before; /* by node: the sum of all earlier */
	VECTOR(bool) is_repeated; /* by node, for those with a short text */
	struct hashmap first_with_label;
	struct hashmap verdicts; /* on texts and URLs, by their shape */
	struct date_locale locale;
	node_id headline; /* or 0 */
};

void post_measures_take(struct post_measures *measures, struct page *page,
			node_id headline);
void post_measures_free(struct post_measures *measures);

/* The first date in a text: where it is, but not when, if it is relative. */
bool post_find_date(const struct post_measures *measures, span text,
		    struct date_match *match);

/* Of the nodes from `first` up to `end`. */
static inline struct post_signs
post_signs_between(const struct post_measures *measures, node_id first,
		   node_id end)
{
	const struct post_signs *a = &measures->before.items[first],
				*b = &measures->before.items[end];
	return (struct post_signs){
		b->prose - a->prose,     b->links - a->links,
		b->chrome - a->chrome,   b->dates - a->dates,
		b->authors - a->authors, b->headlines - a->headlines};
}

#endif
