/* What must hold of every tree, for the property tests and the fuzzer. */
#ifndef WASH_TESTS_HTML_CHECKS_H
#define WASH_TESTS_HTML_CHECKS_H

#include "web/html/document.h"

static inline bool subtree_is_sound(const struct document *document, node_id id,
				    size_t depth)
{
	node_id previous = 0;
	if (html_end(document, id) <= id ||
	    depth > HTML_DEPTH_LIMIT + 0U + !html_is_element(document, id))
		return false;
	html_each_child(child, document, id) {
		const struct node *node = html_node(document, child);
		if (node->parent != id || node->previous != previous ||
		    node->end > html_end(document, id) ||
		    node->offset + node->size > document->source.size ||
		    !subtree_is_sound(document, child, depth + 1))
			return false;
		previous = child;
	}
	return true;
}

static inline bool tree_is_sound(const struct document *document)
{
	return html_end(document, 0) == document->nodes.count &&
	       subtree_is_sound(document, 0, 0) &&
	       (!document->body ||
		html_tag(document, document->body) == TAG_BODY);
}

#endif
