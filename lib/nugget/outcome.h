/* What the selectors and fields found in all pages, to tell what found none. */
#ifndef WASH_NUGGET_OUTCOME_H
#define WASH_NUGGET_OUTCOME_H

#include "nugget/selection.h"

struct outcome {
	const struct selection *selection;
	/* For each template row, and then for the command line. */
	struct row_outcome *rows;
};

struct outcome outcome_start(const struct selection *selection);

/* Any thread may call these, after a page. `row` may be NULL. */
void outcome_add_page(struct outcome *outcome, const struct template_row *row,
		      bool matched, bool emitted);
void outcome_add_fields(struct outcome *outcome, const struct template_row *row,
			const struct plan *plan);

/* Reports, and frees. */
void outcome_finish(struct outcome *outcome);

#endif
