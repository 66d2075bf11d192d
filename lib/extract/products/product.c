#include "extract/products/product.h"

#include <math.h>

#include "page/elements.h"
#include "page/items/topic.h"
#include "page/meta_tags.h"
#include "page/prices.h"
#include "page/texts.h"
#include "text/words/words.h"
#include "web/html/text.h"

/* In texts, from the headline. */
enum {
	TEXTS_BEFORE = 40,
	TEXTS_AFTER = 400,
	TEXTS_OF_ANY = 1500,
	CANDIDATE_LIMIT = 200
};

/* The share of a name's first words that a text has too. */
static double share_in(span name, span text)
{
	enum { WORD_LIMIT = 12, TEXT_LIMIT = 300 };
	int count = 0, found = 0;
	for (span word; count < WORD_LIMIT && (word = words_next(&name)).size;
	     count++) {
		span rest = span_head(text, TEXT_LIMIT), other;
		while ((other = words_next(&rest)).size &&
		       !span_equal_nocase(word, other))
			continue;
		found += other.size > 0;
	}
	return count ? (double)found / count : 0;
}

/* How well a declared name agrees with the page's titles, from 0 to 1. */
static double agreement(struct page *page, span name, span title)
{
	double of_title = MAXIMUM(share_in(name, title), share_in(title, name));
	double of_tag = share_in(name, page_title_tag(page));
	return MAXIMUM(of_title, of_tag);
}

static bool is_for_sale(const struct item *item)
{
	return item->values &&
	       !span_is_among(
		       item->property,
		       "hasVariant isRelatedTo isSimilarTo "
		       "isAccessoryOrSparePartFor itemListElement item") &&
	       (item_is_a(item, span_of("Product")) ||
		(item_get(item, "offers") &&
		 !item_is_a(item, span_of("Offer"))));
}

/* Pages declare one product several times, each time with other properties. */
struct declared {
	const struct item *items[4]; /* the likeliest first */
	double scores[4];
	size_t count;
};

static void find_declared(struct declared *declared, struct page *page,
			  span title)
{
	size_t seen = 0, limit = COUNT_OF(declared->items);
	const struct item *first = NULL;
	vector_each(item, page_items(page)) {
		if (!is_for_sale(*item) || seen++ >= CANDIDATE_LIMIT)
			continue;
		first = first ? first : *item;
		span name = item_get_text(page, *item, "name");
		double score = name.size ? agreement(page, name, title) : 0.5;
		if (score < 0.5)
			continue;
		score += item_get(*item, "offers") ||
					 item_get(*item, "hasVariant")
				 ? 0.1
				 : 0;
		size_t at = MINIMUM(declared->count, limit - 1);
		if (declared->count == limit && score <= declared->scores[at])
			continue;
		declared->count += declared->count < limit;
		for (; at && declared->scores[at - 1] < score; at--) {
			declared->items[at] = declared->items[at - 1];
			declared->scores[at] = declared->scores[at - 1];
		}
		declared->items[at] = *item;
		declared->scores[at] = score;
	}
	/* The others are products with a like name. */
	while (declared->count > 1 && declared->scores[declared->count - 1] <
					      declared->scores[0] - 0.11)
		declared->count--;
	if (seen == 1 && !declared->count)
		declared->items[declared->count++] = first;
}

/* The first of the properties that the offer, its variant or the product has.
 */
static span declared_text(struct page *page, const struct declared *declared,
			  const struct offer *offer, const char *const *names)
{
	for (; *names; names++) {
		span text = NO_SPAN;
		if (offer && offer->product != declared->items[0])
			text = item_get_text(page, offer->product, *names);
		for (size_t i = 0; i < declared->count && !text.size; i++)
			text = item_get_text(page, declared->items[i], *names);
		if (offer && !text.size)
			text = item_get_text(page, offer->item, *names);
		if (text.size)
			return text;
	}
	return NO_SPAN;
}

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static span either(span first, span second)
{
	return first.size ? first : second;
}

static struct product_area area_of(struct page *page, const struct title *title)
{
	const struct document *document = &page->document;
	const page_text_list *texts = page_texts(page);
	node_id headline = title->headline;
	vector_each(id, page_top_headings(page))
		if (!headline && html_tag(document, *id) == TAG_H1)
			headline = *id;
	size_t at =
		headline ? page_text_from(page, headline) - texts->items : 0;
	size_t last = MINIMUM(at + (headline ? TEXTS_AFTER : TEXTS_OF_ANY),
			      texts->count - 1);
	return (struct product_area){
		page, headline ? headline : document->body,
		at > TEXTS_BEFORE ? texts->items[at - TEXTS_BEFORE].node
				  : document->body,
		MINIMUM(texts->items[last].node,
			(node_id)document->nodes.count)};
}

bool product_area_excludes(const struct product_area *area, node_id id)
{
	const role_set others =
		ROLE(RELATED) | ROLE(MENU) | ROLE(CONSENT) | ROLE(DIALOG);
	const struct document *document = &area->page->document;
	for (; !html_contains(document, id, area->headline);
	     id = html_parent(document, id))
		if (page_roles(area->page, id) & others ||
		    page_shop_roles(area->page, id) & SHOP_ROLE(OTHER_PRODUCTS))
			return true;
	return false;
}

/* Its last digit checks the others. */
static span checked_gtin(struct page *page, span text)
{
	char digits[14];
	size_t count = 0, sum = 0;
	for (size_t i = 0; i < text.size; i++) {
		if (text.data[i] == '-' || text.data[i] == ' ')
			continue;
		if (!ascii_is_digit(text.data[i]) || count == sizeof digits)
			return NO_SPAN;
		digits[count++] = text.data[i];
	}
	for (size_t i = 0; i < count; i++)
		sum += (size_t)(digits[i] - '0') * ((count - i) % 2 ? 1 : 3);
	return (count == 8 || count >= 12) && sum && sum % 10 == 0
		       ? arena_copy(&page->document.arena,
				    (span){digits, count})
		       : NO_SPAN;
}

/* Out of five. */
static double declared_rating(struct page *page,
			      const struct declared *declared)
{
	for (size_t i = 0; i < declared->count; i++) {
		const struct item *rating = item_of(
			page, item_get(declared->items[i], "aggregateRating"));
		double value = offer_read_price(
			item_get_text(page, rating, "ratingValue"));
		double best = offer_read_price(
			item_get_text(page, rating, "bestRating"));
		value *= best > 5 ? 5 / best : 1;
		if (value && value <= 5)
			return round(value * 100) / 100;
	}
	return 0;
}

static span find_sku(const struct product_area *area,
		     const struct declared *declared, const struct offer *offer,
		     const struct shown_details *shown)
{
	struct page *page = area->page;
	span sku = either(declared_text(page, declared, offer, NAMES("sku")),
			  shown->sku);
	sku = either(sku,
		     declared_text(page, declared, offer, NAMES("productID")));
	sku = either(
		sku,
		page_meta(page, "product:retailer_item_id product:sku sku"));
	if (span_starts_nocase(sku, "sku:"))
		sku = span_trim(span_skip(sku, strlen("sku:")));
	if (!sku.size)
		sku = shown_product_id(area);
	return either(sku,
		      either(declared_text(page, declared, offer, NAMES("mpn")),
			     shown->model));
}

static enum availability find_availability(struct page *page,
					   const struct product *product,
					   const struct offer *offer,
					   const struct shown_details *shown)
{
	enum availability declared =
		offer ? offer->availability : AVAILABILITY_UNKNOWN;
	if (!declared)
		declared = offer_read_availability(page_meta(
			page, "product:availability og:availability"));
	/* A page with sizes may call one sold out, and still sell the others.
	 */
	if (declared == AVAILABILITY_IN_STOCK &&
	    shown->availability == AVAILABILITY_OUT_OF_STOCK)
		return shown->cart ? declared : AVAILABILITY_OUT_OF_STOCK;
	if (declared || shown->availability)
		return declared ? declared : shown->availability;
	return product->price || shown->cart ? AVAILABILITY_IN_STOCK
					     : AVAILABILITY_UNKNOWN;
}

static span find_image(const struct product_area *area,
		       const struct declared *declared,
		       const struct offer *offer)
{
	span image = NO_SPAN;
	for (size_t i = 0; i < declared->count && !image.size; i++)
		image = offered_image(area->page, declared->items[i]);
	if (offer && !image.size)
		image = offered_image(area->page, offer->product);
	return image.size ? image : product_image_find(area);
}

void product_find(struct product *product, struct title *title,
		  struct page *page)
{
	struct declared declared = {0};
	struct offer offers[OFFER_LIMIT];
	struct shown_details shown;
	size_t count = 0;
	title_find(title, page);
	*product = (struct product){title->text};
	find_declared(&declared, page, title->text);
	for (size_t i = 0; i < declared.count && !count; i++)
		count = offers_of(page, declared.items[i], offers);
	span name = declared_text(page, &declared, NULL, NAMES("name"));
	if (!title->headline && agreement(page, name, title->text) >= 0.5)
		product->title = name;

	struct product_area area = area_of(page, title);
	shown_details_find(&shown, &area);
	const struct offer *offer =
		product_price_find(product, &area, shown.cart, offers, count);
	product->availability = find_availability(page, product, offer, &shown);
	product->sku = find_sku(&area, &declared, offer, &shown);
	product->gtin = either(
		checked_gtin(page,
			     declared_text(page, &declared, offer,
					   NAMES("gtin", "gtin13", "gtin12",
						 "gtin14", "gtin8", "isbn"))),
		checked_gtin(page, shown.gtin));
	product->brand = either(
		declared_text(page, &declared, offer,
			      NAMES("brand", "manufacturer")),
		either(page_meta(page, "product:brand og:brand"), shown.brand));
	product->rating = declared_rating(page, &declared);
	product->rating = product->rating ? product->rating : shown.rating;
	product->image = find_image(&area, &declared, offer);
}
