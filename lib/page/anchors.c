#include "page/anchors.h"

#include "page/elements.h"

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

static bool ends_with_reference(span url, span reference)
{
	url = span_cut(&url, '#');
	if (reference.size > url.size)
		return false;
	span before = span_head(url, url.size - reference.size);
	if (!span_equal(span_skip(url, before.size), reference))
		return false;
	/* Neither "/2.html" nor "2.html" is the page /news/12.html. */
	if (*reference.data == '/')
		return !span_find_byte(span_after(before, "//"), '/');
	return !before.size || span_ends(before, "/") || *reference.data == '?';
}

bool anchor_stays_here(const struct page *page, node_id link)
{
	span href =
		span_trim(html_raw_attribute(&page->document, link, "href"));
	href = span_cut(&href, '#');
	return !href.size || ends_with_reference(page->url, href) ||
	       ends_with_reference(page->canonical, href);
}

bool anchor_points_within(const struct page *page, node_id link)
{
	return span_find_byte(html_raw_attribute(&page->document, link, "href"),
			      '#') &&
	       anchor_stays_here(page, link);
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

span anchor_name(const struct document *document, node_id id)
{
	if (!id || !html_is_element(document, id))
		return NO_SPAN;
	span name = html_raw_attribute(document, id, "id");
	return name.size || html_tag(document, id) != TAG_A
		       ? name
		       : html_raw_attribute(document, id, "name");
}

static bool has_text_between(const struct document *document, node_id first,
			     node_id end)
{
	enum { MOST_NODES = 16 };
	for (node_id id = first; id < end; id++)
		if (id - first > MOST_NODES ||
		    (html_tag(document, id) == TAG_TEXT &&
		     !(html_node(document, id)->flags & NODE_BLANK)))
			return true;
	return false;
}

/* An element that is there only to be pointed at, or a heading's permalink. */
static span name_of_marker(const struct document *document, node_id id)
{
	if (!id ||
	    (html_tag(document, id) != TAG_A &&
	     html_tag(document, id) != TAG_SPAN) ||
	    has_text_between(document, id, html_end(document, id)))
		return NO_SPAN;
	return anchor_name(document, id);
}

span anchor_of_heading(struct page *page, node_id heading)
{
	const struct document *document = &page->document;
	span name = anchor_name(document, heading);
	node_id end = html_end(document, heading);
	for (node_id id = heading + 1; !name.size && id < end; id++)
		if (!(html_node(document, id)->flags & NODE_SVG))
			name = anchor_name(document, id);
	/* The nearest box that it opens, unless that holds all of the page. */
	for (node_id box = html_parent(document, heading), inner = heading;
	     !name.size && box != document->body &&
	     !has_text_between(document, box, heading);
	     inner = box, box = html_parent(document, box)) {
		if (html_tag(document, box) == TAG_MAIN ||
		    html_tag(document, box) == TAG_ARTICLE ||
		    page_roles(page, box) & ROLE(MAIN))
			break;
		name = anchor_name(document, box);
		if (html_end(document, box) - html_end(document, inner) > 1)
			break;
	}
	if (!name.size)
		name = name_of_marker(document,
				      html_previous_element(document, heading));
	node_id after = html_next_element(document, heading);
	if (!name.size && after && anchor_points_within(page, after))
		name = name_of_marker(document, after);
	return name;
}

span anchor_url(struct page *page, span name)
{
	/* Many records may repeat it. */
	enum { LONGEST_NAME = 8192 };
	struct document *document = &page->document;
	span rest = page_own_url(page);
	span url = span_cut(&rest, '#');
	if (!url.size || !name.size || name.size > LONGEST_NAME)
		return url;
	name = html_decode_value(document, name);
	struct buffer joined = {0};
	buffer_printf(&joined, "%.*s#", SPAN_FORMAT(url));
	for (size_t i = 0; i < name.size; i++) {
		if ((unsigned char)name.data[i] <= ' ' ||
		    strchr("\"<>`", name.data[i]))
			buffer_printf(&joined, "%%%02X", name.data[i]);
		else
			buffer_add_byte(&joined, name.data[i]);
	}
	url = arena_take(&document->arena, &joined);
	buffer_free(&joined);
	return url;
}
