#include "page/prices.h"

#include "page/amount_text.h"
#include "page/elements.h"
#include "page/items/items.h"
#include "page/meta_tags.h"
#include "text/amount/currency.h"

enum {
	LEVEL_LIMIT = 6, /* of the elements around an amount that describe it */
	SENTENCE_SIZE = 48, /* of the other text beside an amount */
	PROSE_SIZE = 120,
	SIGN_LIMIT = 15,
	UNSHOWN = HIDING_GONE | HIDING_GLOSS,
};

struct prices {
	struct amount_text text;
	shown_price_list list;
	struct amount_locale locale;
	/* Nearly all prices of a page have the same sign. */
	char sign[SIGN_LIMIT], code[3];
	size_t sign_size;
};

static struct prices *prices_of(struct page *page)
{
	if (!page->facts.prices)
		page->facts.prices = xcalloc(1, sizeof *page->facts.prices);
	struct prices *prices = page->facts.prices;
	if (facts_need(&page->facts, FACT_PRICES)) {
		prices->locale =
			amount_locale_of(page_language(page), page->base);
		prices->sign_size = 0;
	}
	return prices;
}

struct amount_locale page_amount_locale(struct page *page)
{
	return prices_of(page)->locale;
}

bool page_strikes_out(struct page *page, node_id id)
{
	const struct document *document = &page->document;
	enum tag tag = html_tag(document, id);
	return tag == TAG_DEL || tag == TAG_S || tag == TAG_STRIKE ||
	       page_shop_roles(page, id) & SHOP_ROLE(STRUCK) ||
	       span_find_nocase(html_raw_attribute(document, id, "style"),
				"line-through");
}

/* The nearest text on one side that has another number; else `limit`. */
static node_id other_number(const shown_price_list *list, size_t index,
			    int step, node_id limit)
{
	enum { MOST_TWINS = 3 };
	double number = list->items[index].amount.number;
	for (int i = 0; (index += step) < list->count; i++)
		if (list->items[index].amount.number != number ||
		    i == MOST_TWINS)
			return list->items[index].node;
	return limit;
}

/* A class such as "old" describes an amount only if it holds no other. */
static void read_markup(struct page *page, shown_price_list *list, size_t index,
			node_id first)
{
	const struct document *document = &page->document;
	struct shown_price *price = &list->items[index];
	node_id before = other_number(list, index, -1, 0);
	node_id after = other_number(list, index, 1, UINT32_MAX);
	node_id id = html_parent(document, price->node);
	enum amount_label label = AMOUNT_UNLABELLED;
	for (int level = 0; level < LEVEL_LIMIT && id >= first && id;
	     level++, id = html_parent(document, id)) {
		role_set roles = page_shop_roles(page, id);
		bool is_own = id > before && html_end(document, id) <= after &&
			      html_end(document, id) - id < 4 * LEVEL_LIMIT;
		price->roles |= is_own || level < 2 ? roles : 0;
		if (is_own && roles & SHOP_ROLE(ASIDE))
			label = AMOUNT_ASIDE;
		else if ((is_own && roles & SHOP_ROLE(FORMER)) ||
			 page_strikes_out(page, id))
			label = MAXIMUM(label, AMOUNT_FORMER);
		else if (is_own && roles & SHOP_ROLE(RATE))
			label = MAXIMUM(label, AMOUNT_RATE);
	}
	price->is_labelled_by_markup = label;
	price->amount.label = MAXIMUM(price->amount.label, label);
}

/* The smallest element that holds all the pieces of an amount. */
static node_id holder_of(struct page *page, const struct amount_text *text,
			 const struct amount_piece *piece, span amount)
{
	size_t start = amount.data - text->text.data, end = start + amount.size;
	node_id holder = html_parent(&page->document, piece->node);
	for (const struct amount_piece *at = piece; at->offset > start; at--)
		holder = MINIMUM(holder, at->joint);
	for (piece++;
	     piece <= vector_last(&text->pieces) && piece->offset < end;
	     piece++)
		holder = MINIMUM(holder, piece->joint);
	return holder;
}

/* Lists every amount, whether it is a price or not. */
static void find_amounts(struct prices *prices, struct page *page,
			 node_id first, node_id end,
			 struct amount_text_rules rules)
{
	amount_text_write(&prices->text, page, first, end, rules);
	span text = buffer_span(&prices->text.text);
	struct amount_scanner scanner = {text, prices->locale};
	const struct amount_piece *piece = prices->text.pieces.items;
	prices->list.count = 0;
	for (struct amount amount; amount_next(&scanner, &amount);) {
		while (piece < vector_last(&prices->text.pieces) &&
		       text.data + piece[1].offset <= amount.digits.data)
			piece++;
		vector_push(
			&prices->list,
			(struct shown_price){
				amount, piece->node,
				holder_of(page, &prices->text, piece,
					  amount.text),
				.is_alone = piece->size <= amount.text.size + 2,
				.is_in_sentence =
					piece->size >
					amount.text.size + SENTENCE_SIZE});
	}
}

/* Erases what the markup calls no price, unless that would leave none. */
static void erase_labelled(struct prices *prices, struct page *page, node_id id)
{
	bool has_plain = false, has_money = false;
	vector_each(price, &prices->list) {
		read_markup(page, &prices->list, price - prices->list.items,
			    id);
		has_money |= price->amount.currency.data != NULL;
	}
	vector_each(price, &prices->list)
		has_plain |= !price->is_labelled_by_markup &&
			     (!has_money || !price->amount.is_percentage);
	vector_each(price, &prices->list)
		if (has_plain && price->is_labelled_by_markup)
			memset((char *)price->amount.text.data, '\t',
			       price->amount.text.size);
}

enum amount_kind page_amount(struct page *page, node_id id,
			     struct amount *amount)
{
	struct prices *prices = prices_of(page);
	node_id end = html_end(&page->document, id);
	find_amounts(prices, page, id, end,
		     (struct amount_text_rules){UNSHOWN, SIZE_MAX});
	if (!prices->list.count)
		find_amounts(prices, page, id, end,
			     (struct amount_text_rules){0, SIZE_MAX});
	if (prices->list.count > 1)
		erase_labelled(prices, page, id);
	return amount_read(buffer_span(&prices->text.text), &prices->locale,
			   amount);
}

static bool is_price(const struct shown_price *price)
{
	return price->amount.currency.data ||
	       (price->roles & SHOP_ROLE(PRICE) && price->is_alone &&
		!price->amount.is_percentage);
}

/* Of two prices side by side the higher is the former, or a range's top. */
static void settle_rivals(shown_price_list *list)
{
	struct shown_price *lowest = list->items;
	struct amount previous = {0};
	vector_each(price, list) {
		bool is_rival = previous.text.data &&
				amount_are_rivals(&previous, &price->amount);
		previous = price->amount;
		if (!is_rival) {
			lowest = price;
		} else if (price->amount.number > lowest->amount.number) {
			price->is_undercut = true;
		} else if (price->amount.number < lowest->amount.number) {
			for (; lowest < price; lowest++)
				lowest->is_undercut = true;
		}
	}
}

const shown_price_list *page_prices(struct page *page, node_id first,
				    node_id end)
{
	struct prices *prices = prices_of(page);
	shown_price_list *list = &prices->list;
	find_amounts(prices, page, first, end,
		     (struct amount_text_rules){UNSHOWN, PROSE_SIZE});
	vector_each(price, list)
		if (price->amount.currency.data || price->is_alone)
			read_markup(page, list, price - list->items, first);
	size_t kept = 0;
	vector_each(price, list)
		if (is_price(price))
			list->items[kept++] = *price;
	list->count = kept;
	settle_rivals(list);
	return list;
}

static span declared_currency(struct page *page)
{
	span code = page_meta(
		page, "product:price:currency og:price:currency priceCurrency");
	if (code.size)
		return code;
	vector_each(item, page_linked_items(page))
		if ((code = item_text(page, item_get(*item, "priceCurrency")))
			    .size)
			break;
	return code;
}

span page_currency(struct page *page, span sign)
{
	struct prices *prices = prices_of(page);
	if (!sign.size || sign.size > SIGN_LIMIT)
		return NO_SPAN;
	if (!span_equal(sign, (span){prices->sign, prices->sign_size})) {
		struct currency_hints hints = {declared_currency(page),
					       page->url.size ? page->url
							      : page->base,
					       page_language(page)};
		span code = currency_code(sign, &hints);
		if (!code.size)
			return NO_SPAN;
		memcpy(prices->sign, sign.data, sign.size);
		prices->sign_size = sign.size;
		memcpy(prices->code, code.data, code.size);
	}
	return arena_copy(&page->document.arena,
			  (span){prices->code, sizeof prices->code});
}

void prices_free(struct prices *prices)
{
	if (!prices)
		return;
	amount_text_free(&prices->text);
	vector_free(&prices->list);
	free(prices);
}
