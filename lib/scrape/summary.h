/* The one record that --page makes of a page. */
#ifndef WASH_SUMMARY_H
#define WASH_SUMMARY_H

#include "core/table.h"
#include "page/page.h"

/* Zero is empty; reuse one. */
struct summary {
	struct record record;
	struct table seen;
	struct buffer headings, paragraphs, captions, json, scratch;
};

/* Fills `record`. `input` is the record that the page was loaded from. */
void summary_make(struct summary *summary, struct page *page,
		  struct record *input);
void summary_free(struct summary *summary);

#endif
