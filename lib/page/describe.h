/*
 * Short selectors for given elements, made of the names that are likely to
 * outlast the site's next build: no hashes, serial numbers or layout classes.
 */
#ifndef WASH_DESCRIBE_H
#define WASH_DESCRIBE_H

#include "web/html/document.h"

/*
 * Adds a selector that matches this element and no other. It searches the page
 * several times, so it is not for every node of a large one.
 */
void describe_element(struct buffer *out, struct document *document,
		      node_id id);

/*
 * Adds a selector that matches all of these elements, and as few others as it
 * can. They are in document order, and have the same tag. Returns the share
 * that it used of the work that one search is allowed.
 */
float describe_group(struct buffer *out, struct document *document,
		     const node_id *ids, size_t count);

/*
 * Adds a selector whose first match inside each root is the element of `ids`,
 * for as many as it can; nothing, if they are the roots themselves. Returns
 * false if none fits half of them.
 */
bool describe_part(struct buffer *out, struct document *document,
		   const node_id *roots, const node_id *ids, size_t count);

#endif
