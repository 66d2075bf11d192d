#include "page/seen_text.h"

#include "page/elements.h"

/* In <b>Acme</b><b>Kettle</b>, a style sheet keeps the two apart. */
static bool starts_word(const struct text_writer *writer,
			const struct document *document, node_id id)
{
	node_id previous = html_node(document, id)->previous;
	const struct buffer *out = writer->out;
	if (!previous || out->size < writer->start + 2 ||
	    id + 1 == html_end(document, id) ||
	    html_tag(document, id + 1) != TAG_TEXT)
		return false;
	span next = html_raw_text(document, id + 1);
	return html_is_element(document, previous) && next.size > 1 &&
	       (ascii_is_upper(*next.data) || ascii_is_digit(*next.data)) &&
	       (ascii_is_letter(out->data[out->size - 1]) ||
		out->data[out->size - 1] == ':');
}

void page_add_seen_text(struct text_writer *writer, struct page *page,
			node_id id)
{
	const struct document *document = &page->document;
	bool is_block = tag_has(html_tag(document, id), TRAIT_BLOCK);
	writer->space_due |= is_block || starts_word(writer, document, id);
	html_each_child(child, document, id) {
		if (!html_is_element(document, child))
			text_add_leaf(writer, document, child);
		else if (html_tag(document, child) != TAG_SVG &&
			 !(element_hides(page_element(page, child)) &
			   HIDING_UNSEEN))
			page_add_seen_text(writer, page, child);
	}
	writer->space_due |= is_block;
}
