/* What the selectors and fields found in all pages, to tell what found none. */
#ifndef WASH_MATCH_REPORT_H
#define WASH_MATCH_REPORT_H

#include "scrape/selection.h"

struct match_report {
	const struct selection *selection;
	/* For each template row, and then for the command line. */
	struct row_outcome *rows;
};

struct match_report match_report_start(const struct selection *selection);

/* Any thread may call these, after a page. `row` may be NULL. */
void match_report_add_page(struct match_report *report,
			   const struct template_row *row, bool matched,
			   bool emitted);
void match_report_add_fields(struct match_report *report,
			     const struct template_row *row,
			     const struct plan *plan);

/* Reports, and frees. */
void match_report_finish(struct match_report *report);

#endif
