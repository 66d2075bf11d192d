/* SELECTOR[@ATTRIBUTE] or an XPath expression: what the user asks of a page. */
#ifndef WASH_QUERY_H
#define WASH_QUERY_H

#include "web/select/css.h"
#include "web/select/xpath.h"

enum query_language {
	QUERY_CSS,
	QUERY_XPATH,
	QUERY_EITHER, /* XPath if it is not CSS */
};

/* For one thread. With no selector or expression, it finds the root itself. */
struct query {
	struct selector *selector;
	struct xpath *xpath;
	char *attribute; /* or NULL */
	struct xpath_tree *tree;
	struct css_matcher matcher;
	hit_list hits;
	const char *fault; /* why XPath failed on this page; or NULL */
};

/* Sets up a zero query. On failure adds to `error` as css_compile does. */
bool query_compile(struct query *query, span source,
		   enum query_language language, struct buffer *error);
void query_free(struct query *query);

/* False if it only reads its root, or an attribute of that. */
static inline bool query_selects(const struct query *query)
{
	return query->selector || query->xpath;
}

/* Call for each page, after xpath_tree_reset. Queries share the tree. */
void query_begin(struct query *query, struct xpath_tree *tree);

/* Sets `hits`. Elements that lack the attribute are left out. */
void query_all(struct query *query, node_id root);

/* The first hit, or NULL. */
const struct hit *query_first(struct query *query, node_id root);

#endif
