#include "page/seen_text.h"

#include "page/elements.h"

void page_add_seen_text(struct text_writer *writer, struct page *page,
			node_id id)
{
	const struct document *document = &page->document;
	bool is_block = tag_has(html_tag(document, id), TRAIT_BLOCK);
	writer->parted |= is_block;
	html_each_child(child, document, id) {
		if (!html_is_element(document, child))
			text_add_leaf(writer, document, child);
		else if (html_tag(document, child) != TAG_SVG &&
			 !(element_hides(page_element(page, child)) &
			   HIDING_UNSEEN))
			page_add_seen_text(writer, page, child);
	}
	writer->parted |= is_block;
}
