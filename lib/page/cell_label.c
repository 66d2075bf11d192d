#include "page/cell_label.h"

#include "page/elements.h"
#include "page/marks.h"
#include "web/html/text.h"

node_id page_shown_option(const struct document *document, node_id menu)
{
	html_each_descendant(id, document, menu)
		if (html_tag(document, id) == TAG_OPTION &&
		    html_raw_attribute(document, id, "selected").data)
			return id;
	node_id first = html_find(document, menu, TAG_OPTION);
	return first ? first : menu;
}

/* What a box for typing has been filled with; or absent. */
static span typed_text(struct document *document, node_id id)
{
	span type = html_raw_attribute(document, id, "type");
	return html_tag(document, id) == TAG_INPUT &&
			       (!type.size ||
				span_is_among(type,
					      "text number date email tel url"))
		       ? html_attribute(document, id, "value")
		       : NO_SPAN;
}

static span label_of(struct page *page, node_id id, unsigned hiding)
{
	struct document *document = &page->document;
	if (hiding & HIDING_FROM_SIGHT)
		return html_text(document, id);
	if (html_tag(document, id) == TAG_SELECT)
		return html_text(document, page_shown_option(document, id));
	span typed = typed_text(document, id);
	return typed.size ? typed : page_icon_label(page, id);
}

span page_cell_label(struct page *page, node_id cell)
{
	const struct document *document = &page->document;
	html_each_descendant(id, document, cell) {
		if (!html_is_element(document, id))
			continue;
		unsigned hiding = element_hides(page_element(page, id));
		if (html_is_unseen(html_node(document, id)) ||
		    hiding & (HIDING_GONE | HIDING_GLOSS)) {
			id = html_end(document, id) - 1;
			continue;
		}
		span label = label_of(page, id, hiding);
		if (label.size)
			return label;
	}
	return NO_SPAN;
}
