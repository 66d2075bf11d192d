/* Writing the excerpts of a page as nuggets or rows. */
#ifndef WASH_NUGGET_H
#define WASH_NUGGET_H

#include "core/cli/filter.h"
#include "scrape/gather.h"
#include "scrape/plan.h"
#include "scrape/uuid.h"

/* Zero is empty; reuse one. The caller sets the first group for each page. */
struct nugget_writer {
	struct page *page;
	struct plan *plan;
	span template; /* the row's name, or absent */
	bool adds_html;

	struct record record;
	struct link_memory links;
	struct uuid_source uuids;
	struct buffer json, text;
};

/* Emits a row for each excerpt if the plan has fields, and else a nugget. */
void nuggets_write(struct nugget_writer *writer, struct job *job,
		   struct gathering *gathering);
void nugget_writer_free(struct nugget_writer *writer);

#endif
