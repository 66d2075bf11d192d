/* What a product's page says in words: labelled values, stock, and stars. */
#include "extract/products/product.h"
#include "extract/products/shop_phrases.h"
#include "page/elements.h"
#include "page/prices.h"
#include "page/texts.h"
#include "text/amount/numeral.h"
#include "text/words/words.h"
#include "web/html/text.h"

enum {
	SHORT_TEXT = 80,
	VALUE_SIZE = 40,
	NEAR = 120,      /* texts after the headline, for stock and stars */
	FURTHEST = 1500, /* and for labelled values */
};

static span decoded(struct page *page, const struct page_text *text)
{
	span source = page_text_source(page, text);
	if (!text->size || text->size > SHORT_TEXT + VALUE_SIZE)
		return NO_SPAN;
	return span_find_byte(source, '&')
		       ? html_text(&page->document, text->node)
		       : source;
}

static span skip_punctuation(span text)
{
	span rest = text, word = words_next(&rest);
	return span_between(word.data, span_end(text));
}

/* What follows a label, in its own text or the next. */
static span value_after(struct page *page, const struct page_text *text,
			span rest)
{
	for (int i = 0; i < 2 && text->size && !words_has_letter_or_digit(rest);
	     i++)
		rest = decoded(page, ++text);
	return rest.size ? page_clean_text(page, skip_punctuation(rest))
			 : NO_SPAN;
}

/* One word with a digit in it. */
static span as_code(span value)
{
	span code = span_next_word(&value);
	while (code.size && strchr(".,;)|", code.data[code.size - 1]))
		code.size--;
	bool is_code = code.size >= 3 && code.size <= VALUE_SIZE &&
		       numeral_find(code) != span_end(code);
	return is_code && value.size < VALUE_SIZE / 2 ? code : NO_SPAN;
}

static bool has_colon(span rest)
{
	rest = span_trim(rest);
	return !words_has_letter_or_digit(rest) || span_starts(rest, ":") ||
	       span_starts(rest, "：") || span_starts(rest, "#") ||
	       span_starts(rest, ".");
}

static void read_labelled(struct shown_details *details, struct page *page,
			  const struct page_text *text, unsigned lists,
			  span rest)
{
	span value = value_after(page, text, rest);
	if (lists & PHRASE_SKU && !details->sku.size)
		details->sku = as_code(value);
	if (lists & PHRASE_MODEL && !details->model.size && has_colon(rest))
		details->model = as_code(value);
	if (lists & PHRASE_GTIN && !details->gtin.size)
		details->gtin =
			span_starts(value, "13") &&
					!ascii_is_digit(value.data[2])
				? as_code(value_after(page, text,
						      span_skip(value, 2)))
				: as_code(value);
	if (lists & PHRASE_BRAND && !details->brand.size && has_colon(rest) &&
	    value.size <= VALUE_SIZE)
		details->brand = value;
}

static bool is_disabled(const struct document *document, node_id id)
{
	for (int level = 0; level < 3; level++)
		if (html_raw_attribute(document, id = html_parent(document, id),
				       "disabled")
			    .data)
			return true;
	return false;
}

/* Of one size or colour among several, or a badge that a style sheet may hide.
 */
static bool is_of_variant(struct page *page, node_id id)
{
	const struct document *document = &page->document;
	for (int level = 0; level < 4; level++) {
		id = html_parent(document, id);
		enum tag tag = html_tag(document, id);
		if (tag == TAG_OPTION || tag == TAG_LABEL ||
		    page_shop_roles(page, id) &
			    (SHOP_ROLE(VARIANT) | SHOP_ROLE(BADGE)))
			return true;
	}
	return false;
}

static void read_stock(struct shown_details *details, struct page *page,
		       node_id id, unsigned lists)
{
	if (lists & PHRASE_CART && !details->cart &&
	    !is_disabled(&page->document, id))
		details->cart = id;
	if (details->availability || is_of_variant(page, id))
		return;
	if (lists & PHRASE_IN_STOCK)
		details->availability = AVAILABILITY_IN_STOCK;
	else if (lists & PHRASE_SOLD_OUT && !details->cart)
		details->availability = AVAILABILITY_OUT_OF_STOCK;
}

/* "4.5 out of 5", "4,5/5" or "4.5", if a label or class makes it a rating. */
static double rating_in(struct page *page, node_id id, span text)
{
	struct amount_scanner scanner = {text};
	struct amount value, best;
	if (!amount_next(&scanner, &value) || value.number < 1 ||
	    value.number > 5 || value.currency.data)
		return 0;
	bool is_out_of_five = amount_next(&scanner, &best) && best.number == 5;
	if (!is_out_of_five &&
	    (value.digits.size < 3 || value.digits.size != text.size))
		return 0;
	if (shop_phrase_take(&text) & PHRASE_RATING)
		return value.number;
	for (int level = 0; level < 4; level++)
		if (page_shop_roles(page,
				    id = html_parent(&page->document, id)) &
		    SHOP_ROLE(RATING))
			return value.number;
	return 0;
}

static void read_text(struct shown_details *details,
		      const struct product_area *area,
		      const struct page_text *text, bool is_near)
{
	const unsigned of_stock =
		PHRASE_SOLD_OUT | PHRASE_IN_STOCK | PHRASE_CART;
	struct page *page = area->page;
	span whole = decoded(page, text), rest = whole;
	if (!whole.size)
		return;
	if (is_near && !details->rating && whole.size < VALUE_SIZE &&
	    text->node > area->headline &&
	    (details->rating = rating_in(page, text->node, whole)) &&
	    product_area_excludes(area, text->node))
		details->rating = 0;
	unsigned lists = shop_phrase_take(&rest);
	if (lists & PHRASE_PREAMBLE) {
		span verdict = rest;
		unsigned later;
		while ((later = shop_phrase_take(&verdict)) & PHRASE_PREAMBLE)
			continue;
		lists &= ~(unsigned)PHRASE_PREAMBLE;
		if (later & (PHRASE_SOLD_OUT | PHRASE_IN_STOCK)) {
			lists = later;
			rest = verdict;
		}
	}
	/* A label may start with the shop's name. */
	if (!lists && span_ends(whole, ":") && words_next(&rest).size)
		lists = shop_phrase_take(&rest) & PHRASE_SKU;
	if (lists & PHRASE_AVAILABILITY)
		lists = shop_phrase_take(&rest) & of_stock;
	/* "Discontinued by maker: no" only starts like a verdict. */
	if (lists & PHRASE_SOLD_OUT && words_has_letter_or_digit(rest) &&
	    !span_find_byte(span_between(whole.data, rest.data), ' '))
		return;
	details->mentions_sold_out |= is_near && lists & PHRASE_SOLD_OUT;
	if (!lists || product_area_excludes(area, text->node))
		return;
	if (!(lists & of_stock))
		read_labelled(details, page, text, lists, rest);
	else if (is_near && !page_hides_apart(page, text->node, area->headline))
		read_stock(details, page, text->node, lists);
}

void shown_details_find(struct shown_details *details,
			const struct product_area *area)
{
	const struct page_text *headline =
		page_text_from(area->page, area->headline);
	const page_text_list *texts = page_texts(area->page);
	const struct page_text *end = texts->items + texts->count;
	*details = (struct shown_details){0};
	for (const struct page_text *text = headline;
	     text < end && text - headline < FURTHEST; text++)
		read_text(details, area, text, text - headline < NEAR);
	/* A code often stands just above the headline. */
	const struct page_text *first = page_text_from(area->page, area->first);
	for (const struct page_text *text = headline;
	     text > first && headline - text < 6;)
		read_text(details, area, --text, false);
}
