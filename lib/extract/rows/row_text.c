/*
 * A row's text is what its item says beside the other columns. Controls and
 * counters are left out, so that it changes only when the item does.
 */
#include "extract/rows/rows.h"
#include "page/elements.h"
#include "page/prices.h"
#include "text/words/words.h"
#include "web/html/text.h"

struct reading {
	struct rows *rows;
	struct page *page;
	const struct card *card;
	struct row *row;
	struct text_writer writer;
	size_t longest;
};

static bool has_sentence(const struct document *document, node_id id)
{
	enum { SENTENCE_SIZE = 40 };
	html_each_child(child, document, id)
		if (html_tag(document, child) == TAG_TEXT &&
		    span_trim(html_raw_text(document, child)).size >
			    SENTENCE_SIZE)
			return true;
	return false;
}

static bool is_left_out(const struct reading *reading, node_id id)
{
	const role_set controls = ROLE(SHARE) | ROLE(ICON) | ROLE(MENU);
	const role_set of_shops =
		SHOP_ROLE(PRICE) | SHOP_ROLE(RATING) | SHOP_ROLE(VARIANT);
	const struct document *document = &reading->page->document;
	const struct node *node = html_node(document, id);
	const struct element *element = page_element(reading->page, id);
	if (id == reading->card->title ||
	    (id == reading->row->nodes.price && reading->row->is_price_alone))
		return true;
	if (id == reading->card->first ||
	    html_contains(document, id, reading->card->title))
		return false;
	if (html_is_unseen(node) || element->own_hiding & HIDING_UNSEEN ||
	    node->flags & NODE_SVG)
		return true;
	if (node->tag == TAG_BUTTON || node->tag == TAG_SELECT ||
	    node->tag == TAG_LABEL || node->tag == TAG_TIME ||
	    node->tag == TAG_NOSCRIPT ||
	    (element->roles & controls && !has_sentence(document, id)))
		return true;
	role_set known = (reading->row->author.size ? ROLE(AUTHOR) : 0) |
			 (reading->row->published.precision ? ROLE(DATE) : 0);
	if (element->roles & known && node->end - id < 12) {
		if (element->roles & known & ROLE(AUTHOR))
			reading->row->nodes.author = id;
		return true;
	}
	/* "Add to cart", in whatever element. */
	if (element->roles & ROLE(FORM) &&
	    cards_all_say(&reading->rows->cards, reading->card, id))
		return true;
	if (reading->row->has_price && node->end - id < 40 &&
	    (page_shop_roles(reading->page, id) & of_shops ||
	     page_strikes_out(reading->page, id)))
		return true;
	return element->is_link &&
	       cards_all_say(&reading->rows->cards, reading->card, id);
}

/* A text that is a part of a sentence stays, whatever it says. */
static void add_leaf(struct reading *reading, node_id id, bool is_in_sentence)
{
	const struct document *document = &reading->page->document;
	struct buffer *piece = &reading->rows->piece;
	piece->size = 0;
	html_add_text(piece, document, id);
	span text = buffer_span(piece);
	if (text.size && span_equal(text, reading->row->author) &&
	    !reading->row->nodes.author)
		reading->row->nodes.author = html_parent(document, id);
	if (!is_in_sentence &&
	    (!words_has_letter_or_digit(text) ||
	     span_equal(text, reading->row->title) ||
	     row_is_noise(reading->rows, reading->row, text))) {
		reading->writer.space_due = true;
		return;
	}
	text_add_leaf(&reading->writer, document, id);
	if (text.size > reading->longest) {
		reading->longest = text.size;
		reading->row->nodes.text = html_parent(document, id);
	}
}

static void add_node(struct reading *reading, node_id id, bool is_in_sentence)
{
	const struct document *document = &reading->page->document;
	if (html_tag(document, id) == TAG_TEXT) {
		add_leaf(reading, id, is_in_sentence);
		return;
	}
	/* Outside a sentence, a style sheet may separate inline elements. */
	bool is_apart =
		!is_in_sentence || tag_has(html_tag(document, id), TRAIT_BLOCK);
	reading->writer.space_due |= is_apart;
	if (is_left_out(reading, id))
		return;
	is_in_sentence = !is_apart || has_sentence(document, id);
	html_each_child(child, document, id)
		add_node(reading, child, is_in_sentence);
	reading->writer.space_due |= is_apart;
}

void row_text_read(struct rows *rows, struct page *page,
		   const struct card *card, struct row *row)
{
	rows->text.size = 0;
	struct reading reading = {rows, page, card, row,
				  text_begin(&rows->text)};
	for (node_id id = card->first; id < card->end;
	     id = html_end(&page->document, id))
		add_node(&reading, id, false);
	if (rows->text.size)
		row->text = buffer_span(&rows->text);
}
