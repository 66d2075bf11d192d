#include "extract/tables/cell_text.h"

#include "page/cell_label.h"
#include "page/elements.h"
#include "page/marks.h"
#include "text/amount/numeral.h"
#include "web/html/text.h"

struct cell_walk {
	struct text_writer writer;
	struct page *page;
};

static void visit(struct cell_walk *walk, node_id id);

/* Digits stay raised, so that a power does not merge with its number. */
static void visit_raised(struct cell_walk *walk, node_id id)
{
	struct text_writer before = walk->writer;
	struct buffer *out = before.out;
	size_t start = out->size;
	visit(walk, id);
	span text = span_trim(span_skip(buffer_span(out), start));
	char digits[8];
	if (page_is_note_mark(walk->page, id)) {
		out->size = start;
		walk->writer = before;
	} else if (text.size <= sizeof digits &&
		   span_read_number(text, 10, &(uint64_t){0})) {
		memcpy(digits, text.data, text.size);
		out->size -= text.size;
		for (size_t i = 0; i < text.size; i++)
			buffer_add_string(
				out, numeral_raised_digits[digits[i] - '0']);
	}
}

/* A note's mark that is not raised, or a control, after the cell's value. */
static bool is_appendage(struct cell_walk *walk, node_id id)
{
	return walk->writer.out->size > walk->writer.start &&
	       (page_is_control_sign(walk->page, id, false) ||
		(html_tag(&walk->page->document, id) == TAG_A &&
		 page_is_note_mark(walk->page, id)));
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
		if (html_is_unseen(node) ||
		    element_hides(page_element(walk->page, child)) &
			    HIDING_UNSEEN ||
		    is_appendage(walk, child))
			continue;
		bool is_block = tag_has(node->tag, TRAIT_BLOCK);
		walk->writer.space_due |= is_block;
		(node->tag == TAG_SUP ? visit_raised : visit)(
			walk, node->tag == TAG_SELECT
				      ? page_shown_option(document, child)
				      : child);
		walk->writer.space_due |= is_block;
	}
}

void cell_add_text(struct buffer *out, struct page *page, node_id cell)
{
	struct cell_walk walk = {text_begin(out), page};
	visit(&walk, cell);
	span label = out->size == walk.writer.start
			     ? page_cell_label(page, cell)
			     : NO_SPAN;
	if (label.size)
		text_add_plain(&walk.writer, label);
}
