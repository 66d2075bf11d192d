/* A selector and its fields, compiled for one thread. */
#ifndef WASH_PLAN_H
#define WASH_PLAN_H

#include "core/cli/options.h"
#include "core/template.h"
#include "web/select/query.h"

#define DEFAULT_SELECTOR "h1, h2, h3, h4, h5, h6, p"

/* What the command line says. A template's row overrules it. */
struct plan_request {
	const char *selector; /* or NULL */
	string_list fields;   /* NAME=QUERY, or NAME[]=QUERY for a list */
	bool xpath;
};

struct plan_field {
	span name; /* terminated */
	bool is_list;
	struct query query;
	bool found; /* in some row so far */
};

/* Zero is empty. */
struct plan {
	span selector;
	struct query query;
	VECTOR(struct plan_field) fields;
	struct table names;
};

/* Fills an empty plan. `row` may be NULL. On failure adds why to `error`. */
bool plan_compile(struct plan *plan, const struct plan_request *request,
		  const struct template_row *row, struct buffer *error);
void plan_free(struct plan *plan);

/* Call for each page, after xpath_tree_reset. */
void plan_begin(struct plan *plan, struct xpath_tree *tree);

/* Why XPath failed on this page, or NULL. */
const char *plan_fault(const struct plan *plan);

#endif
