/* What a post has beside its words: trimmings, an anchor, a byline. */
#ifndef WASH_POST_PARTS_H
#define WASH_POST_PARTS_H

#include "extract/posts/post_search.h"

/*
 * Sets `omitted` to the nodes of the body that its writer did not write, in
 * order: a signature, buttons, a byline, replies.
 */
void post_find_trimmings(const struct post_search *search,
			 const struct post *post, node_list *omitted);

/*
 * Every post has a writer, so where nothing reads as an author's name, the
 * first short text that stands out before its words will do. Absent if there is
 * none.
 */
span post_find_name(const struct post_search *search, const struct post *post);

/*
 * The id that a link to the post would have after "#", as written; or absent.
 * `earlier` is the body of the post before, or 0.
 */
span post_anchor(struct page *page, const struct post *post, node_id earlier);

/* A link beside its body to its own numbered anchor, as "#p12"; or 0. */
node_id post_permalink(struct page *page, const struct post *post);

/*
 * A post with no element of its own goes on in the paragraphs after its body.
 * Returns the one after `block`, or 0.
 */
node_id post_next_block(const struct post_search *search,
			const struct post *post, node_id block);

#endif
