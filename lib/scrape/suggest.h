/* Selectors for a page's repeated structures, as --suggest prints them. */
#ifndef WASH_SUGGEST_H
#define WASH_SUGGEST_H

#include "core/cli/filter.h"
#include "extract/rows/rows.h"
#include "scrape/gather.h"
#include "web/select/query.h"

/* Zero is empty; reuse one. */
struct suggester {
	struct query query;
	struct gathering gathering;
	struct rows rows;
	struct table said;
	struct record record;
	struct buffer selector, json;
};

/*
 * Emits at most the options' limit of records, best first, and returns how
 * many. Only selectors with a match that passes the options are suggested.
 */
size_t suggest(struct suggester *suggester, struct job *job, struct page *page,
	       struct record *input, const struct gather_options *options);
void suggester_free(struct suggester *suggester);

#endif
