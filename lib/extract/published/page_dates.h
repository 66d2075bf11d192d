/* When a page was published and last changed. */
#ifndef WASH_PAGE_DATES_H
#define WASH_PAGE_DATES_H

#include "page/page.h"
#include "text/date/date.h"

/* Zero is empty; reuse one from page to page. */
struct page_dates {
	struct date published, modified; /* zero where the page has none */
	struct date_search *search;
};

/*
 * Finds the dates of a loaded page. `headline` is its node, or 0. The context's
 * language and URL may be absent, and then are the page's.
 */
void page_dates_find(struct page_dates *dates, struct page *page,
		     node_id headline, const struct date_context *context);

/*
 * The date of one part of a page, such as a post, a row or a single element:
 * the nodes from `first` up to `end`. Zero if it has none.
 */
struct date page_dates_of_part(struct page_dates *dates, struct page *page,
			       node_id first, node_id end,
			       const struct date_context *context);

/* What a page's record says of its dates: its language and `visited`. */
struct date_context page_dates_context(struct record *record);

/* These add where the last search found that date, or why it found none. */
void page_dates_explain_published(const struct page_dates *dates,
				  struct buffer *out);
void page_dates_explain_modified(const struct page_dates *dates,
				 struct buffer *out);

/*
 * All that wash-date does by default to a record that has a page: finds the
 * dates, keeps those that the record has already, and sets the fields.
 */
void page_dates_set(struct page_dates *dates, struct record *record,
		    struct page *page, node_id headline);

void page_dates_free(struct page_dates *dates);

#endif
