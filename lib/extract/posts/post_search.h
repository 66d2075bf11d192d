/* Where a page's posts are: those of a thread, or its readers' comments. */
#ifndef WASH_POST_SEARCH_H
#define WASH_POST_SEARCH_H

#include "core/radix_sort.h"
#include "extract/posts/post_signs.h"

struct post {
	/* Its writer's words are in `body`, up to the first nested reply. */
	node_id body, body_end;
	/* The body with its byline: the nodes from `first` up to `end`. */
	node_id first, end;
};

typedef VECTOR(struct post) post_list;

/* Zero is empty; reuse one. */
struct post_search {
	post_list posts; /* in the page's order */

	struct page *page;
	bool is_thread, is_surely_thread; /* by its URL or structured data */
	struct post_measures measures;
	keyed_list keys; /* a group's hash, and an element that is in it */
	/* The complement of a bound on a group's score, and its first key. */
	keyed_list ranked;
	VECTOR(uint32_t) kinds; /* by node */
	post_list trial, others;
};

static inline struct post_signs
post_body_signs(const struct post_search *search, const struct post *post)
{
	return post_signs_between(&search->measures, post->body,
				  post->body_end);
}

static inline struct post_signs
post_whole_signs(const struct post_search *search, const struct post *post)
{
	return post_signs_between(&search->measures, post->first, post->end);
}

/* `headline` may be 0. If `bodies` is not NULL, those are the posts' own. */
void post_search_run(struct post_search *search, struct page *page,
		     node_id headline, const node_list *bodies);
void post_search_free(struct post_search *search);

#endif
