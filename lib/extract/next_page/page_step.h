/* What two URLs say about whether one page continues the other. */
#ifndef WASH_PAGE_STEP_H
#define WASH_PAGE_STEP_H

#include "web/url/url.h"

enum page_counter {
	COUNTER_NONE,
	COUNTER_SUFFIX,   /* story-2, which may well be another story */
	COUNTER_BARE,     /* story/2, story_2, ?p=2: a page's number or an id */
	COUNTER_PAGE,     /* ?page=2, /page/2 */
	COUNTER_OFFSET,   /* ?start=20 */
	COUNTER_CURSOR,   /* ?after=x1f */
	COUNTER_COMMENTS, /* comment-page-2 */
};

/* A URL's place in a run of pages. Its spans lie in the URL. */
struct page_position {
	enum page_counter counter;
	uint64_t number;
	span path; /* without an ending such as "/index.html" */
	span stem; /* the same, before the counter */
	span query;
	span key; /* the counter's name, if it is in the query */
};

enum page_step {
	STEP_BACK,      /* to an earlier page, or among the comments */
	STEP_UNKNOWN,   /* the URLs say nothing */
	STEP_SUFFIX,    /* the number that ends a slug is one higher */
	STEP_ELSEWHERE, /* to a numbered page of another path */
	STEP_FAR,       /* past the next page */
	STEP_ONWARD,    /* to a later page, which may be the next */
	STEP_NEXT,
};

struct page_position page_position_of(const struct url *url);
enum page_step page_step_between(const struct page_position *here,
				 const struct page_position *there);

#endif
