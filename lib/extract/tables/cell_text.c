#include "extract/tables/cell_text.h"

#include "page/elements.h"
#include "web/html/text.h"

struct cell_walk {
	struct text_writer writer;
	struct page *page;
};

static bool is_note_mark(struct page *page, node_id id)
{
	struct document *document = &page->document;
	enum tag tag = html_tag(document, id);
	if (tag != TAG_SUP)
		return false;
	node_id link = html_find(document, id, TAG_A);
	return link &&
	       span_find_byte(html_raw_attribute(document, link, "href"), '#');
}

static void visit(struct cell_walk *walk, node_id id)
{
	const struct document *document = &walk->page->document;
	html_each_child(child, document, id) {
		const struct node *node = html_node(document, child);
		if (node->tag == TAG_TEXT) {
			text_add_leaf(&walk->writer, document, child);
			continue;
		}
		if (html_is_unseen(node) || is_note_mark(walk->page, child) ||
		    element_hides(page_element(walk->page, child)) &
			    HIDING_UNSEEN)
			continue;
		bool is_block = tag_has(node->tag, TRAIT_BLOCK);
		walk->writer.parted |= is_block;
		visit(walk, child);
		walk->writer.parted |= is_block;
	}
}

void cell_add_text(struct buffer *out, struct page *page, node_id cell)
{
	struct cell_walk walk = {text_begin(out), page};
	visit(&walk, cell);
}
