/* What the files of the search for posts share. */
#ifndef WASH_POST_WORK_H
#define WASH_POST_WORK_H

#include "extract/posts/post_search.h"

/* Sets `keys`, by group and then in the page's order. */
void post_groups_find(struct post_search *search);

/* Sets `trial` to a post for each member of a group. */
void post_frames_make(struct post_search *search, const struct keyed *members,
		      size_t count);

/* Widens a lone post, short of `next`, until it has a date and an author. */
bool post_reach_byline(const struct post_search *search, struct post *post,
		       node_id next);

/* How much an element looks like what one person wrote, and no more. */
double post_body_worth(const struct post_search *search,
		       const struct post *post);

/* From 0 to 1: how sure it is that a body in `trial` is someone's post. */
double post_likelihood(const struct post_search *search,
		       const struct post *post);

/* Drops from `trial` what is no post, and returns the worth of the rest. */
double post_score_trial(struct post_search *search);

/* A quick figure that the group's score cannot pass. */
double post_score_bound(const struct post_search *search,
			const struct keyed *members, size_t count);

#endif
