/* XPath 1.0, which libxml2 evaluates on a copy of our tree. */
#ifndef WASH_XPATH_H
#define WASH_XPATH_H

#include <libxml/tree.h>

#include "web/html/document.h"

/* A thing that was found. Its spans last until the next parse. */
struct hit {
	node_id element; /* or the one that holds the value; 0 if none does */
	span value;      /* of a text, an attribute or a computed result */
	const char *attribute; /* its name, if the value is an attribute's */
};

typedef VECTOR(struct hit) hit_list;

/* A document as libxml2 wants it. Zero is empty; reuse one. */
struct xpath_tree {
	struct document *document;
	xmlDoc *root;            /* NULL until it is first needed */
	VECTOR(xmlNode *) nodes; /* by id */
	bool has_attributes, has_ids;
	struct arena arena;
	struct buffer scratch;
};

/* Call for each new or changed document. */
void xpath_tree_reset(struct xpath_tree *tree, struct document *document);
void xpath_tree_free(struct xpath_tree *tree);

/* For one thread. */
struct xpath;

/* Returns NULL for a bad expression, and adds to `error` as css_compile does.
 */
struct xpath *xpath_compile(span source, struct buffer *error);
void xpath_free(struct xpath *xpath);

/*
 * Adds at most `limit` hits, in document order. Returns NULL, or the cause of a
 * fault that shows only now.
 */
const char *xpath_find(struct xpath *xpath, struct xpath_tree *tree,
		       node_id context, size_t limit, hit_list *hits);

#endif
