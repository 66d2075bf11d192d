/* An element's text, as a sighted reader has it. */
#ifndef WASH_SEEN_TEXT_H
#define WASH_SEEN_TEXT_H

#include "page/page.h"
#include "web/html/text.h"

/* Whether an element's text is never prose: a script, a drawing or a menu. */
static inline bool node_has_no_prose(const struct node *node)
{
	return html_is_unseen(node) || node->tag == TAG_SVG ||
	       node->tag == TAG_SELECT;
}

/* As text_add_node, less the descendants that hide themselves or are icons. */
void page_add_seen_text(struct text_writer *writer, struct page *page,
			node_id id);

#endif
