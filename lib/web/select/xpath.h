/* XPath 1.0, which libxml2 evaluates on a copy of our tree. */
#ifndef WASH_XPATH_H
#define WASH_XPATH_H

#include "web/select/xpath_tree.h"

/* A thing that was found. Its spans last until the next parse. */
struct hit {
	node_id element; /* or the one that holds the value; 0 if none does */
	span value;      /* of a text, an attribute or a computed result */
	const char *attribute; /* its name, if the value is an attribute's */
};

typedef VECTOR(struct hit) hit_list;

/* For one thread. */
struct xpath;

/* Returns NULL for a bad expression, and adds to `error` as css_compile does.
 */
struct xpath *xpath_compile(span source, struct buffer *error);
void xpath_free(struct xpath *xpath);

/*
 * Adds the hits, in document order. Returns NULL, or the cause of a
 * fault that shows only now.
 */
const char *xpath_find(struct xpath *xpath, struct xpath_tree *tree,
		       node_id context, bool first_only, hit_list *hits);

#endif
