/* A selector and its fields, compiled for one thread. */
#ifndef WASH_PLAN_H
#define WASH_PLAN_H

#include "core/cli/options.h"
#include "core/template.h"
#include "scrape/mode.h"
#include "web/select/query.h"

#define DEFAULT_SELECTOR "h1, h2, h3, h4, h5, h6, p"

/* What the command line says. A template's row overrules it. */
struct plan_request {
	const char *selector;    /* or NULL */
	string_list fields;      /* NAME=QUERY; see wash-select(1) */
	const struct mode *mode; /* or NULL */
	const char *mode_argument;
	bool xpath;
};

enum value_type {
	VALUE_TEXT,
	VALUE_NUMBER,
	VALUE_DATE,
	VALUE_IMAGE,
	VALUE_HTML,
	VALUE_MARKDOWN,
	VALUE_TYPE_COUNT
};

struct plan_field {
	span name; /* terminated */
	enum value_type type;
	bool is_list;
	bool reads_page; /* and not the match */
	struct query query;
	span page_value; /* what it has in this whole page, once that is known
			  */
	/* In some row so far: a value, and a text that is not of its type. */
	bool found, misread;
};

/* Where a page's records come from. */
enum plan_scope {
	PLAN_NONE,
	PLAN_MATCHES,    /* of `query` */
	PLAN_WHOLE_PAGE, /* there is no selector */
};

/* Zero is empty. */
struct plan {
	enum plan_scope scope;
	struct query query;
	VECTOR(struct plan_field) fields;
	struct table names;
};

/* Fills an empty plan. `row` may be NULL. On failure adds why to `error`. */
bool plan_compile(struct plan *plan, const struct plan_request *request,
		  const struct template_row *row, struct buffer *error);
void plan_free(struct plan *plan);

/* Call for each page, after xpath_tree_reset. Sets the query's hits. */
void plan_begin(struct plan *plan, struct xpath_tree *tree);

/* Why XPath failed on this page, or NULL. */
const char *plan_fault(const struct plan *plan);

#endif
