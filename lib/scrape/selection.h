/* A whole run of wash-select. */
#ifndef WASH_SELECTION_H
#define WASH_SELECTION_H

#include "scrape/gather.h"
#include "scrape/plan.h"

struct selection {
	struct plan_request request;
	struct gather_options gather;
	struct templates templates;
	string_list removals; /* selectors */
	bool html, keep, page, suggest;
};

/* Exits if a selector is bad. Reports those that matched in no page. */
void selection_run(const struct selection *selection,
		   const struct arguments *arguments);

#endif
