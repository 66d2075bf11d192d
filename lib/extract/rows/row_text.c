/*
 * A row's text is what its item says beside the other columns. Controls and
 * counters are left out, so that it changes only when the item does.
 */
#include "extract/author/byline.h"
#include "extract/rows/rows.h"
#include "page/elements.h"
#include "page/prices.h"
#include "text/amount/numeral.h"
#include "text/date/date_scan.h"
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

/* "3 days ago" or "18d", which also dates a row that has no other date. */
static bool is_age(const struct reading *reading, span text)
{
	const struct date_context *context = &reading->rows->context;
	struct date_locale locale = date_locale_of(context);
	struct date_match match;
	struct date *published = &reading->row->published;
	if (!date_read_value(text, &locale, context->now, &match))
		return false;
	if (!match.relative)
		return published->precision && match.alone;
	/* Without "ago", "6 min" is a length. */
	if (match.terse && (!match.alone || span_find_byte(text, ' ')))
		return false;
	if (!published->precision && match.alone &&
	    (match.date.precision <= DATE_DAY || !match.terse))
		*published = match.date;
	return true;
}

/* "Yesterday" is as long ago on any day, and "Monday" is not. */
static bool is_age_in_words(const struct reading *reading, span text)
{
	enum { LONGEST = 20 };
	struct date_locale locale = date_locale_of(&reading->rows->context);
	int64_t ages[2];
	for (size_t i = 0; i < COUNT_OF(ages); i++) {
		struct date now = {2000, 1, 10 + i, .precision = DATE_SECOND};
		struct date_match match;
		if (text.size > LONGEST ||
		    !date_read_value(text, &locale, now, &match) ||
		    !match.relative || !match.alone)
			return false;
		ages[i] = date_to_unix(now) - date_to_unix(match.date);
	}
	return ages[0] >= 0 && ages[0] == ages[1];
}

static bool has_role(span text, role_set roles)
{
	for (span word; (word = words_next(&text)).size;)
		if (roles_of_word(PART_TEXT_ROLE, word) & roles)
			return true;
	return false;
}

/* Whether a short text repeats a column, or changes by itself as "12 comments"
 * does. */
static bool is_noise(const struct reading *reading, span text)
{
	enum { LONGEST = 40, LABEL_SIZE = 12 };
	const struct row *row = reading->row;
	struct amount amount;
	if (text.size > LONGEST)
		return false;
	if (row->author.size && text.size <= row->author.size + LABEL_SIZE &&
	    (span_find(text, row->author) ||
	     (text.size <= LABEL_SIZE && has_role(text, TEXT_ROLE(BYLINE)))))
		return true;
	bool may_have_age = !row->has_price || !row->image.size;
	if (numeral_find(text) == span_end(text))
		return may_have_age && is_age_in_words(reading, text) &&
		       is_age(reading, text);
	enum amount_kind kind = amount_read(text, NULL, &amount);
	if (amount.currency.data)
		return row->has_price && row->image.size;
	return kind == AMOUNT_ALONE || has_role(text, TEXT_ROLE(COUNTER)) ||
	       (may_have_age && is_age(reading, text));
}

static span cut_at_divider(span *rest)
{
	for (span at = *rest; at.size; at = span_skip(at, 1)) {
		size_t size = span_starts(at, "|")   ? strlen("|")
			      : span_starts(at, "·") ? strlen("·")
			      : span_starts(at, "•") ? strlen("•")
						     : 0;
		if (!size)
			continue;
		span part = span_between(rest->data, at.data);
		*rest = span_skip(at, size);
		return part;
	}
	span last = *rest;
	*rest = NO_SPAN;
	return last;
}

/* The same for a line of several, such as "3 May | By: Ann | 12 comments". */
static bool is_all_noise(const struct reading *reading, span text)
{
	enum { LONGEST = 120 };
	if (text.size > LONGEST)
		return false;
	for (span rest = text; rest.data;) {
		span part = span_trim(cut_at_divider(&rest));
		if (!words_has_letter_or_digit(part) || is_noise(reading, part))
			continue;
		if (!reading->row->author.size || !span_ends(part, ":"))
			return false;
		span name = byline_after_label(part);
		if (!name.data || name.size)
			return false;
	}
	return true;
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
	if (!is_in_sentence && (!words_has_letter_or_digit(text) ||
				span_equal(text, reading->row->title) ||
				is_all_noise(reading, text))) {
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
	/* Outside a sentence, style sheets are what keeps inline elements
	 * apart. */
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
