/* A copy of our tree for libxml2 to evaluate XPath on. */
#ifndef WASH_XPATH_TREE_H
#define WASH_XPATH_TREE_H

#include <libxml/tree.h>

#include "web/html/document.h"

/* A document as libxml2 wants it. Zero is empty; reuse one. */
struct xpath_tree {
	struct document *document;
	const struct libxml2_functions *library;
	xmlDoc *root;            /* NULL until it is first needed */
	VECTOR(xmlNode *) nodes; /* elements, by id */
	size_t version;          /* changes with each reset */
	bool has_attributes, has_ids;
	struct arena arena;
	struct buffer scratch;
};

/* Call once, before any other use of libxml2 for XPath. */
void xpath_tree_start_library(void);

/* Call for each new or changed document. */
void xpath_tree_reset(struct xpath_tree *tree, struct document *document);
void xpath_tree_free(struct xpath_tree *tree);

/* Attributes are most of the tree, and wait until an expression needs them. */
void xpath_tree_prepare(struct xpath_tree *tree, bool attributes, bool ids);

/* For an attribute, that of its element. */
static inline node_id xpath_node_id(const struct xpath_tree *tree,
				    const xmlNode *node)
{
	return (node_id)((const struct node *)node->_private -
			 tree->document->nodes.items);
}

/* Document order, for qsort on pointers to nodes. */
int xpath_compare_nodes(const void *first, const void *second);

#endif
