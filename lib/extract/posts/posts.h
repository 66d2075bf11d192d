/* A page's posts as records: those of a thread, or its readers' comments. */
#ifndef WASH_POSTS_H
#define WASH_POSTS_H

#include "core/record/claim.h"
#include "extract/article.h"
#include "extract/outline/element_forms.h"
#include "extract/posts/post_search.h"

/* Zero is empty; reuse one, on one thread. */
struct posts {
	struct post_search search;
	struct article *article;
	struct record *page_record;
	struct article_forms forms;
	bool has_given_bodies;
	struct date_context context;
	struct table anchors; /* that earlier posts have */
	node_list omitted;
	struct element_outline element;
	struct record record;
	struct buffer text, markdown, content;
};

/*
 * Finds the posts of the page that article_load has read from `record`, and
 * returns how many there are. Matches of `bodies`, unless that is NULL, are
 * taken for their texts.
 */
size_t posts_find(struct posts *posts, struct article *article,
		  struct record *record, struct article_forms forms,
		  const struct selector *bodies);

/*
 * The page's record with the fields of one post, which lasts until the next
 * call. Ask for them in order.
 */
struct record *posts_record(struct posts *posts, size_t index);
void posts_free(struct posts *posts);

#endif
