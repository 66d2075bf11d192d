/* Templates: a CSV file with a row of settings for each site. */
#ifndef WASH_TEMPLATE_H
#define WASH_TEMPLATE_H

#include "core/pattern.h"
#include "core/pattern_index.h"
#include "core/record/record.h"
#include "core/table.h"

/* A filled cell of a `field:NAME` column. */
struct template_field {
	span name, value;
};

/* Cells are trimmed and terminated; an empty one is absent. */
struct template_row {
	size_t index;  /* in `rows`, for a caller's own table beside it */
	size_t number; /* as a spreadsheet counts: "PATH: row N: cause" */
	span name, match, interval, selector, body, remove;
	span title, author, published;
	VECTOR(struct template_field) fields;
	struct pattern *pattern;
};

/* Zero holds no rows. Once loaded, any thread may read it. */
struct templates {
	const char *path;
	VECTOR(struct template_row) rows;
	struct table names; /* to indexes */
	struct pattern_index patterns;
	struct arena arena;
};

/* Exits with a message that names the row if the file cannot be used. */
void templates_load(struct templates *templates, const char *path);
void templates_free(struct templates *templates);

/* The first row whose `match` is found in the URL, or NULL. */
const struct template_row *templates_match(const struct templates *templates,
					   span address);

/*
 * The row for a page record: the one that its `template` names, else the match
 * of its `url`, `requested` or `path`. NULL if there is none.
 */
const struct template_row *templates_for_page(const struct templates *templates,
					      struct record *page);

#endif
