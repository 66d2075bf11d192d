/* Scores each price that is shown near the headline, and checks the offers by
 * them. */
#include <math.h>

#include "extract/products/product.h"
#include "page/anchors.h"
#include "page/elements.h"
#include "page/meta_tags.h"
#include "page/prices.h"
#include "page/texts.h"

/* A shown price needs the first to count, and the second to overrule an offer.
 */
#define LEAST_SCORE (-4.0)
#define SURE_SCORE 0.0

/* In texts; one that comes before counts for three. */
static double distance(struct page *page, node_id from, node_id to)
{
	double texts =
		(double)(page_text_from(page, to) - page_text_from(page, from));
	return texts < 0 ? -3 * texts : texts;
}

static bool links_elsewhere(const struct page *page, node_id id)
{
	node_id link = anchor_around(&page->document, id);
	return link && !anchor_stays_here(page, link);
}

static double score_of(const struct product_area *area, node_id cart,
		       const struct shown_price *price)
{
	static const double of_label[] = {[AMOUNT_RATE] = -2,
					  [AMOUNT_FORMER] = -3.5,
					  [AMOUNT_ASIDE] = -6};
	struct page *page = area->page;
	if (price->amount.number <= 0)
		return -INFINITY;
	double score = of_label[price->amount.label];
	score -= log1p(distance(page, area->headline, price->node) / 4);
	score += price->roles & SHOP_ROLE(PRICE) ? 2.5 : 0;
	score += price->roles & SHOP_ROLE(CURRENT) ? 0.5 : 0;
	score += cart && distance(page, price->node, cart) < 12 ? 0.7 : 0;
	score -= price->amount.currency.data ? 0 : 1;
	score -= price->is_alone ? 0 : price->is_in_sentence ? 3 : 1.5;
	score -= price->is_undercut ? 2.5 : 0;
	score -= links_elsewhere(page, price->node) ? 2.5 : 0;
	enum product_exclusion place = product_area_excludes(area, price->node);
	score -= place == PRODUCT_OF_ANOTHER ? 6.5 : place ? 4 : 0;
	return score;
}

static bool is_same(double a, double b)
{
	return fabs(a - b) < 0.005;
}

static const struct offer *offer_at(const struct offer *offers, size_t count,
				    double price)
{
	const struct offer *found = NULL;
	for (const struct offer *offer = offers; offer < offers + count;
	     offer++)
		if (is_same(offer->price, price) &&
		    (!found || (found->availability != AVAILABILITY_IN_STOCK &&
				offer->availability == AVAILABILITY_IN_STOCK)))
			found = offer;
	return found;
}

/* The offer of the variant that the page's URL names; else NULL. */
static const struct offer *
offer_of_url(struct page *page, const struct offer *offers, size_t count)
{
	span query = url_split_written(page->url).query;
	for (size_t i = 0; query.size && count > 1 && i < count; i++) {
		span own = item_get_text(page, offers[i].item, "url");
		if (offers[i].price &&
		    span_equal(url_split_written(own).query, query))
			return &offers[i];
	}
	return NULL;
}

static bool is_former(const struct shown_price *price)
{
	return price->amount.label == AMOUNT_FORMER || price->is_undercut;
}

/* Whether the page shows this price first as one that a lower has replaced. */
static bool is_shown_as_former(const struct product_area *area,
			       const shown_price_list *prices, double number)
{
	vector_each(price, prices)
		if (is_same(price->amount.number, number) &&
		    !product_area_excludes(area, price->node))
			return is_former(price);
	return false;
}

static struct offer offer_of_meta_tags(struct page *page)
{
	return (struct offer){
		.price = offer_read_price(page_meta(
			page,
			"product:sale_price:amount product:price:amount og:price:amount")),
		.currency = offer_read_currency(
			page,
			page_meta(page,
				  "product:price:currency og:price:currency"))};
}

static struct offer first_priced(struct page *page, const struct offer *offers,
				 size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (offers[i].price)
			return offers[i];
	return offer_of_meta_tags(page);
}

const struct offer *product_price_find(struct product *product,
				       const struct product_area *area,
				       node_id cart, const struct offer *offers,
				       size_t count)
{
	struct page *page = area->page;
	const struct offer *named = offer_of_url(page, offers, count);
	struct offer declared =
		named ? *named : first_priced(page, offers, count);
	const struct shown_price *best = NULL;
	double best_score = declared.price ? SURE_SCORE : LEAST_SCORE;
	const shown_price_list *prices =
		page_prices(page, area->first, area->end);
	bool is_outdated = is_shown_as_former(area, prices, declared.price);
	vector_each(price, prices) {
		double score = score_of(area, cart, price),
		       number = price->amount.number;
		bool is_declared =
			is_same(number, declared.price)
				? !is_outdated
				: offer_at(offers, count, number) != NULL;
		if (is_declared && !is_former(price))
			score += 4;
		if (score > best_score && (!named || is_outdated)) {
			best = price;
			best_score = score;
		}
	}
	product->price = best ? best->amount.number : declared.price;
	const struct offer *offer =
		named ? named : offer_at(offers, count, product->price);
	product->currency = offer && offer->currency.size ? offer->currency
							  : declared.currency;
	if (best && best->amount.currency.data &&
	    (!offer || !product->currency.size))
		product->currency = page_currency(page, best->amount.currency);
	if (!product->price)
		product->currency = NO_SPAN;
	return offer ? offer : count ? offers : NULL;
}
