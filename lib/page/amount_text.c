#include "page/amount_text.h"

#include "page/elements.h"
#include "page/prices.h"
#include "page/seen_text.h"
#include "text/amount/amount.h"
#include "text/amount/numeral.h"
#include "web/html/text.h"

/* Of a piece that may be only a currency, a separator or a "k". */
enum { SIGN_SIZE = 7 };

static void add_piece(struct amount_text *text, const struct document *document,
		      struct amount_piece *piece)
{
	struct text_writer writer = text_begin(&text->pieces_text);
	span raw = html_raw_text(document, piece->node);
	text_add_leaf(&writer, document, piece->node);
	span own = span_skip(buffer_span(writer.out), writer.start);
	piece->follows_space |= !own.size || ascii_is_space(*raw.data) ||
				span_starts(raw, "&nbsp;") ||
				numeral_space_size(raw);
	if (!own.size)
		return;
	piece->offset = (uint32_t)writer.start;
	piece->size = (uint32_t)own.size;
	piece->has_digit = numeral_find(own) != span_end(own);
	node_id id = text->pieces.count ? vector_last(&text->pieces)->node : 0;
	for (; !html_contains(document, id, piece->node);
	     id = html_parent(document, id))
		piece->starts_line |=
			tag_has(html_tag(document, id), TRAIT_BLOCK);
	piece->joint = id;
	piece->is_same_text = text->pieces.count &&
			      html_node(document, piece->node)->previous ==
				      vector_last(&text->pieces)->node;
	vector_push(&text->pieces, *piece);
	*piece = (struct amount_piece){.follows_space = writer.space_due};
}

static void find_pieces(struct amount_text *text, struct page *page,
			node_id first, node_id end,
			struct amount_text_rules rules)
{
	const struct document *document = &page->document;
	struct amount_piece piece = {0};
	text->pieces.count = text->pieces_text.size = 0;
	for (node_id id = first; id < end; id++) {
		const struct node *node = html_node(document, id);
		if (node->flags & NODE_BLANK) {
			piece.follows_space = true;
		} else if (node->tag == TAG_TEXT &&
			   span_trim(html_raw_text(document, id)).size >
				   rules.longest_piece) {
			piece.starts_line = true;
		} else if (node->tag == TAG_TEXT) {
			piece.node = id;
			add_piece(text, document, &piece);
		} else if (id != first && (node_has_no_prose(node) ||
					   page_element(page, id)->own_hiding &
						   rules.skipped)) {
			id = node->end - 1;
		} else {
			piece.starts_line |= tag_has(node->tag, TRAIT_BLOCK);
		}
	}
}

static span text_of(const struct amount_text *text,
		    const struct amount_piece *piece)
{
	return (span){text->pieces_text.data + piece->offset, piece->size};
}

static bool is_sign(const struct amount_piece *piece)
{
	return !piece->has_digit && piece->size <= SIGN_SIZE;
}

static bool is_separator(char byte)
{
	return byte == '.' || byte == ',';
}

/* The last amount of what has been written, if it ends there. */
static bool read_tail(span written, struct amount *amount)
{
	enum { TAIL_SIZE = 24 };
	written.size -= is_separator(written.data[written.size - 1]);
	struct amount_scanner scanner = {span_skip(
		written, written.size - MINIMUM(written.size, TAIL_SIZE))};
	bool is_found = false;
	while (amount_next(&scanner, amount))
		is_found = true;
	return is_found && span_end(amount->text) == span_end(written);
}

static bool is_raised(struct page *page, const struct amount_piece *piece)
{
	const struct document *document = &page->document;
	for (node_id id = html_parent(document, piece->node); id > piece->joint;
	     id = html_parent(document, id)) {
		enum tag tag = html_tag(document, id);
		if (tag == TAG_A) /* the mark of a note */
			return false;
		if (tag == TAG_SUP || tag == TAG_SUB || tag == TAG_SMALL ||
		    page_shop_roles(page, id) & SHOP_ROLE(CENTS))
			return true;
	}
	return false;
}

/* Whether a piece is the "99" of "$9<sup>99</sup>", however that is styled. */
static bool is_cents(struct amount_text *text, struct page *page,
		     const struct amount_piece *piece)
{
	span own = text_of(text, piece), written = buffer_span(&text->text);
	struct amount whole, cents;
	if (piece->is_same_text || own.size < 2 || own.size > 2 + SIGN_SIZE ||
	    !ascii_is_digit(own.data[0]) || !ascii_is_digit(own.data[1]) ||
	    !read_tail(written, &whole) || whole.has_cents ||
	    amount_read(own, NULL, &cents) != AMOUNT_ALONE ||
	    cents.digits.size != 2 || cents.is_percentage)
		return false;
	bool is_price = whole.currency.data || cents.currency.data ||
			page_shop_roles(page, piece->joint) & SHOP_ROLE(PRICE);
	if (is_raised(page, piece))
		return is_price || whole.number != 10; /* else it is a power */
	if (is_separator(written.data[written.size - 1]))
		return is_price || !piece->follows_space || piece[-1].size == 1;
	node_id before = html_parent(&page->document, piece[-1].node);
	return is_price && !piece->follows_space && !piece->starts_line &&
	       !cents.currency.data != !whole.currency.data &&
	       !page_strikes_out(page, before) &&
	       !(page_shop_roles(page, before) & SHOP_ROLE(FORMER));
}

static void add_raised(struct buffer *out, span cents)
{
	out->size -= is_separator(out->data[out->size - 1]);
	for (size_t i = 0; i < 2; i++)
		buffer_add_string(out,
				  numeral_raised_digits[cents.data[i] - '0']);
	buffer_add(out, span_skip(cents, 2));
}

/* Whether a piece goes on with the number before it: "24" and ".99". */
static bool continues_number(span written, span own,
			     const struct amount_piece *piece)
{
	char last = written.data[written.size - 1];
	if (is_separator(*own.data))
		return ascii_is_digit(last) &&
		       (own.size == 1 || ascii_is_digit(own.data[1]));
	if (piece->follows_space || piece->starts_line)
		return false;
	if (piece->is_same_text)
		return true;
	return (is_separator(last) && ascii_is_digit(*own.data) &&
		written.size > 1 &&
		ascii_is_digit(written.data[written.size - 2])) ||
	       (ascii_is_digit(last) && span_starts(own, "€") && own.size == 5);
}

/* What goes before a piece that is neither the first nor a part of a number. */
static const char *gap_before(const struct amount_text *text,
			      const struct amount_piece *piece)
{
	const struct amount_piece *previous = piece - 1;
	const char *apart = piece->starts_line ? "\n" : "\t";
	const char *close =
		piece->follows_space || piece->starts_line ? " " : "";
	/* A currency between two numbers goes with the closer in the tree. */
	if (is_sign(piece) && previous->has_digit)
		return piece < vector_last(&text->pieces) &&
				       piece[1].has_digit &&
				       piece[1].joint > piece->joint
			       ? apart
			       : close;
	if (is_sign(previous) && piece->has_digit)
		return previous > text->pieces.items &&
				       previous[-1].has_digit &&
				       previous->joint > piece->joint
			       ? apart
			       : close;
	return piece->starts_line || (piece->has_digit && previous->has_digit)
		       ? apart
		       : " ";
}

void amount_text_write(struct amount_text *text, struct page *page,
		       node_id first, node_id end,
		       struct amount_text_rules rules)
{
	struct buffer *out = &text->text;
	find_pieces(text, page, first, end, rules);
	out->size = 0;
	vector_each(piece, &text->pieces) {
		span own = text_of(text, piece);
		bool are_cents = out->size && is_cents(text, page, piece);
		if (out->size && !are_cents &&
		    !continues_number(buffer_span(out), own, piece))
			buffer_add_string(out, gap_before(text, piece));
		piece->offset = (uint32_t)out->size;
		if (are_cents)
			add_raised(out, own);
		else
			buffer_add(out, own);
	}
}

void amount_text_free(struct amount_text *text)
{
	vector_free(&text->pieces);
	buffer_free(&text->pieces_text);
	buffer_free(&text->text);
}
