/* The pages that have links but no story, which a cron job should hear of. */
#ifndef WASH_BARREN_PAGES_H
#define WASH_BARREN_PAGES_H

#include "core/hashset.h"
#include "core/table.h"

/* Zero is empty. */
struct barren_pages {
	struct table doubtful; /* each gave a run of links with no story */
	struct hashset fruitful;
	struct buffer source; /* of the current run */
	bool has_story;
};

/* `source` is the page that holds the link, or absent. */
void barren_pages_add(struct barren_pages *pages, span source, bool is_story);

/* Adds one thread's findings to the sum, and frees them. */
void barren_pages_merge(struct barren_pages *sum, struct barren_pages *part);

/* Names them, and frees the sum. */
void barren_pages_report(struct barren_pages *sum);

#endif
