#include "extract/products/product.h"

#include <math.h>

#include "page/meta_tags.h"
#include "page/prices.h"
#include "text/words/words.h"
#include "web/html/text.h"

enum { CANDIDATE_LIMIT = 200, OFFER_LIMIT = 128, DECLARED_LIMIT = 12 };

/* How well a declared name agrees with the page's titles, from 0 to 1. */
static double agreement(struct page *page, span name, span title)
{
	double of_title =
		MAXIMUM(words_share(name, title), words_share(title, name));
	double of_tag = words_share(name, page_title_tag(page));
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
	const struct item *items[DECLARED_LIMIT]; /* the likeliest first */
	double scores[DECLARED_LIMIT];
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

static bool one_holds_other(span a, span b)
{
	return span_find(a, b) || span_find(b, a);
}

static span find_sku(const struct product_area *area,
		     const struct declared *declared, const struct offer *offer,
		     const struct shown_details *shown)
{
	struct page *page = area->page;
	span sku = declared_text(page, declared, offer, NAMES("sku"));
	if (!sku.size || (shown->sku.size && !one_holds_other(sku, shown->sku)))
		sku = shown->sku;
	sku = span_either(
		sku, declared_text(page, declared, offer, NAMES("productID")));
	sku = span_either(
		sku,
		page_meta(
			page,
			"product:retailer_item_id product:sku sku productid productcode"));
	if (span_starts_nocase(sku, "sku:"))
		sku = span_trim(span_skip(sku, strlen("sku:")));
	if (!sku.size)
		sku = product_id_find(area);
	return span_either(sku, span_either(shown->model,
					    declared_text(page, declared, offer,
							  NAMES("mpn"))));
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
	if (shown->cart && (shown->availability == AVAILABILITY_IN_STOCK ||
			    !shown->mentions_sold_out))
		return AVAILABILITY_IN_STOCK;
	if (declared || shown->availability)
		return declared ? declared : shown->availability;
	return product->price || shown->cart ? AVAILABILITY_IN_STOCK
					     : AVAILABILITY_UNKNOWN;
}

static span find_image(const struct product_area *area,
		       const struct declared *declared,
		       const struct offer *offer, span title)
{
	span image = NO_SPAN;
	for (size_t i = 0; i < declared->count && !image.size; i++)
		image = offered_image(area->page, declared->items[i]);
	if (offer && !image.size)
		image = offered_image(area->page, offer->product);
	return image.size ? image : product_image_find(area, title);
}

/* Without an element that shows it, the page's title may end in slogans. */
static span find_title(const struct product_area *area,
		       const struct title *title, span name)
{
	struct page *page = area->page;
	if (title->headline && title->headline == area->headline)
		return title->text;
	if (agreement(page, name, title->text) >= 0.5)
		return name;
	span heading = area->headline == page->document.body
			       ? NO_SPAN
			       : html_text(&page->document, area->headline);
	return agreement(page, heading, title->text) >= 0.5
		       ? heading
		       : span_either(title->text, name);
}

void product_find(struct product *product, struct title *title,
		  struct page *page)
{
	struct declared declared = {0};
	struct offer offers[OFFER_LIMIT];
	struct shown_details shown;
	size_t count = 0;
	title_find(title, page);
	*product = (struct product){0};
	find_declared(&declared, page, title->text);
	for (size_t i = 0; i < declared.count; i++)
		count += offers_of(page, declared.items[i], offers + count,
				   OFFER_LIMIT - count);
	struct product_area area = product_area_of(page, title);
	product->title =
		find_title(&area, title,
			   declared_text(page, &declared, NULL, NAMES("name")));
	shown_details_find(&shown, &area);
	const struct offer *offer =
		product_price_find(product, &area, shown.cart, offers, count);
	product->is_offered = declared.count || shown.cart || product->price;
	product->availability = find_availability(page, product, offer, &shown);
	product->sku = find_sku(&area, &declared, offer, &shown);
	product->gtin = span_either(
		checked_gtin(page,
			     declared_text(page, &declared, offer,
					   NAMES("gtin", "gtin13", "gtin12",
						 "gtin14", "gtin8", "isbn"))),
		checked_gtin(page, shown.gtin));
	product->brand = span_either(
		declared_text(page, &declared, offer,
			      NAMES("brand", "manufacturer")),
		span_either(page_meta(page, "product:brand og:brand"),
			    shown.brand));
	product->rating = declared_rating(page, &declared);
	product->rating = product->rating ? product->rating : shown.rating;
	product->image = find_image(&area, &declared, offer, product->title);
}
