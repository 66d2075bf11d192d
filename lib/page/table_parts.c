#include "page/table_parts.h"

#define HEADER_ROLES "columnheader rowheader"

/* Any further words in the attribute are fallbacks. */
static bool has_role(const struct document *document, node_id id,
		     const char *roles)
{
	span written = html_raw_attribute(document, id, "role");
	return written.size && span_is_among(span_next_word(&written), roles);
}

bool table_has_role(const struct document *document, node_id id)
{
	return has_role(document, id, "table grid treegrid");
}

bool table_is_presentation(const struct document *document, node_id id)
{
	return has_role(document, id, "presentation none");
}

bool table_is_nested(const struct document *document,
		     const struct page_table *table, node_id id)
{
	if (html_tag(document, id) == TAG_TABLE)
		return !table->has_roles ||
		       !table_is_presentation(document, id);
	return table->has_roles && table_has_role(document, id);
}

/* Any other elements may lie around the rows and the cells. */
static node_id next_with_role(const struct document *document,
			      const struct page_table *table, node_id holder,
			      node_id id, const char *roles)
{
	id = id == holder ? id + 1 : html_end(document, id);
	while (id < html_end(document, holder)) {
		if (has_role(document, id, roles))
			return id;
		id = table_is_nested(document, table, id)
			     ? html_end(document, id)
			     : html_next_shown(document, id);
	}
	return 0;
}

node_id table_next_row(const struct document *document,
		       const struct page_table *table, node_id id)
{
	if (table->has_roles)
		return next_with_role(document, table, table->node, id, "row");
	id = id == table->node ? id + 1 : html_end(document, id);
	while (id < html_end(document, table->node)) {
		enum tag tag = html_tag(document, id);
		if (tag == TAG_TR)
			return id;
		bool is_group = tag == TAG_THEAD || tag == TAG_TBODY ||
				tag == TAG_TFOOT;
		id = is_group ? id + 1 : html_end(document, id);
	}
	return 0;
}

node_id table_next_cell(const struct document *document,
			const struct page_table *table, node_id row, node_id id)
{
	if (table->has_roles)
		return next_with_role(document, table, row, id,
				      "cell gridcell " HEADER_ROLES);
	for (id = id == row ? id + 1 : html_end(document, id);
	     id < html_end(document, row); id = html_end(document, id))
		if (tag_is_cell(html_tag(document, id)))
			return id;
	return 0;
}

bool table_cell_is_header(const struct document *document,
			  const struct page_table *table, node_id cell)
{
	return table->has_roles ? has_role(document, cell, HEADER_ROLES)
				: html_tag(document, cell) == TAG_TH;
}
