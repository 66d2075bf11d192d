/* Ids that name what an element says, and not what it is for. */
#ifndef WASH_HEADING_IDS_H
#define WASH_HEADING_IDS_H

#include "web/html/document.h"

/*
 * Whether the element's id was made from its heading, as "cookie-objects" is,
 * or is that of a term. Such an id gives no role.
 */
bool id_is_from_heading(const struct document *document, node_id element,
			span id);

/* Whether the heading, or an anchor in it, has an id made from its words. */
bool heading_is_anchored(const struct document *document, node_id heading);

#endif
