#include "scrape/excerpt.h"

#include "page/anchors.h"
#include "page/picture.h"
#include "web/html/text.h"

static const char address_attributes[] =
	"href src action formaction poster cite data longdesc background "
	"xlink:href data-href data-src data-url data-original data-lazy-src";

node_id excerpt_next(const struct document *document,
		     const struct excerpt *excerpt, node_id id)
{
	if (id >= excerpt->last)
		return 0;
	do
		id = html_next_element(document, id);
	while (id < excerpt->last && html_tag(document, id) == TAG_BR);
	return id;
}

span excerpt_link_address(const struct document *document, node_id id)
{
	enum tag tag = html_tag(document, id);
	if (tag != TAG_A && tag != TAG_AREA && tag != TAG_LINK)
		return NO_SPAN;
	span address = html_raw_attribute(document, id, "href");
	return span_trim(address).size ? address : NO_SPAN;
}

static void add_srcset(struct buffer *out, struct page *page, span rest)
{
	const char *separator = "";
	for (struct srcset_candidate next; srcset_next(&rest, &next);) {
		buffer_add_string(out, separator);
		buffer_add(out, page_resolve(page, next.url));
		if (next.descriptor.size)
			buffer_printf(out, " %.*s",
				      SPAN_FORMAT(next.descriptor));
		separator = ", ";
	}
}

static void add_attribute(struct buffer *out, struct page *page,
			  const struct hit *hit)
{
	span name = span_of(hit->attribute);
	if (srcset_is_name(name))
		add_srcset(out, page, hit->value);
	else if (span_trim(hit->value).size &&
		 span_is_among(name, address_attributes))
		buffer_add(out, page_resolve(page, hit->value));
	else
		buffer_add(out, hit->value);
}

static bool add_label(struct text_writer *writer, struct document *document,
		      node_id id, const char *attribute)
{
	span label = html_attribute(document, id, attribute);
	if (label.size)
		text_add_plain(writer, label);
	return writer->out->size > writer->start;
}

static void add_link_label(struct text_writer *writer,
			   struct document *document, node_id link)
{
	if (add_label(writer, document, link, "aria-label") ||
	    add_label(writer, document, link, "title"))
		return;
	for (node_id id = link; id < html_end(document, link); id++) {
		enum tag tag = html_tag(document, id);
		if ((tag == TAG_IMG || tag == TAG_AREA) &&
		    add_label(writer, document, id, "alt"))
			return;
	}
}

void excerpt_add_text(struct buffer *out, struct page *page,
		      const struct excerpt *excerpt)
{
	struct document *document = &page->document;
	const struct hit *hit = &excerpt->hit;
	if (hit->attribute) {
		add_attribute(out, page, hit);
		return;
	}
	struct text_writer writer = text_begin(out);
	if (hit->value.data) {
		text_add_plain(&writer, hit->value);
		return;
	}
	for (node_id id = hit->element; id;
	     id = excerpt_next(document, excerpt, id)) {
		text_add_node(&writer, document, id);
		writer.space_due = true;
	}
	if (out->size == writer.start &&
	    excerpt_link_address(document, hit->element).data)
		add_link_label(&writer, document, hit->element);
}

static node_id link_inside(struct link_memory *memory,
			   const struct document *document, node_id root)
{
	if (excerpt_link_address(document, root).data)
		return root;
	html_each_child(child, document, root)
		if (anchor_leads_somewhere(document, child))
			return child;
	if (root < memory->from || root >= memory->to ||
	    html_tag(document, root) == TAG_TEMPLATE)
		memory->from = memory->to = root + 1;
	node_id id = memory->to, end = html_end(document, root);
	while (id < end && !anchor_leads_somewhere(document, id))
		id = html_next_shown(document, id);
	memory->to = id;
	return id < end ? id : 0;
}

static node_id link_above(struct link_memory *memory,
			  const struct document *document, node_id id)
{
	node_id parent = html_parent(document, id), link = parent;
	while (link && link != memory->parent &&
	       !anchor_leads_somewhere(document, link))
		link = html_parent(document, link);
	if (!link || link != memory->parent)
		memory->above = link;
	memory->parent = parent;
	return memory->above;
}

static node_id closest_link(struct link_memory *memory,
			    const struct document *document,
			    const struct excerpt *excerpt)
{
	node_id first = excerpt->hit.element, link;
	for (node_id id = first; id; id = excerpt_next(document, excerpt, id))
		if ((link = link_inside(memory, document, id)))
			return link;
	if ((link = link_above(memory, document, first)))
		return link;
	link = html_next_element(document, excerpt->last);
	if (anchor_leads_somewhere(document, link))
		return link;
	link = html_previous_element(document, first);
	return anchor_leads_somewhere(document, link) ? link : 0;
}

node_id excerpt_closest_link(struct link_memory *memory,
			     const struct document *document,
			     const struct excerpt *excerpt)
{
	return excerpt->hit.element ? closest_link(memory, document, excerpt)
				    : 0;
}

span excerpt_link(struct link_memory *memory, struct page *page,
		  const struct excerpt *excerpt)
{
	return anchor_target(
		page, excerpt_closest_link(memory, &page->document, excerpt));
}
