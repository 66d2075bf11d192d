#include "page/anchors.h"

bool anchor_leads_somewhere(const struct document *document, node_id id)
{
	if (html_tag(document, id) != TAG_A &&
	    html_tag(document, id) != TAG_AREA)
		return false;
	span address = span_trim(html_raw_attribute(document, id, "href"));
	return address.size && !span_is(address, "#") &&
	       !span_starts_nocase(address, "javascript:");
}

node_id anchor_around(const struct document *document, node_id id)
{
	do
		id = html_parent(document, id);
	while (id && !anchor_leads_somewhere(document, id));
	return id;
}

span anchor_target(struct page *page, node_id link)
{
	return link ? page_resolve(page, html_attribute(&page->document, link,
							"href"))
		    : NO_SPAN;
}

span anchor_own_label(const struct document *document, node_id id)
{
	enum tag tag = html_tag(document, id);
	if (tag == TAG_IMG || tag == TAG_AREA)
		return span_trim(html_raw_attribute(document, id, "alt"));
	span label = span_trim(html_raw_attribute(document, id, "aria-label"));
	return label.size
		       ? label
		       : span_trim(html_raw_attribute(document, id, "title"));
}
