#include "page/items/offers.h"

#include "page/address.h"
#include "page/prices.h"

double offer_read_price(span text)
{
	struct amount amount;
	return amount_read(text, NULL, &amount) >= AMOUNT_IN_WORDS &&
			       amount.number > 0
		       ? amount.number
		       : 0;
}

span offer_read_currency(struct page *page, span text)
{
	char code[3];
	if (text.size != sizeof code || !ascii_is_letter(*text.data))
		return page_currency(page, text);
	for (size_t i = 0; i < sizeof code; i++)
		code[i] = (char)(text.data[i] & ~0x20);
	return page_currency(page, (span){code, sizeof code});
}

enum availability offer_read_availability(span text)
{
	char letters[32];
	size_t size = 0;
	text = schema_short_name(span_trim(text));
	for (size_t i = 0; i < text.size && size < sizeof letters; i++)
		if (ascii_is_letter(text.data[i]))
			letters[size++] = text.data[i];
	span name = {letters, size};
	if (span_is_among(
		    name,
		    "OutOfStock SoldOut Discontinued Reserved oos unavailable"))
		return AVAILABILITY_OUT_OF_STOCK;
	/* What can be ordered counts as in stock. */
	return span_is_among(
		       name,
		       "InStock InStoreOnly OnlineOnly LimitedAvailability PreOrder "
		       "PreSale BackOrder MadeToOrder available")
		       ? AVAILABILITY_IN_STOCK
		       : AVAILABILITY_UNKNOWN;
}

/* A specification with a `priceType` gives a list price or the like. */
static const struct item *priced_part(struct page *page,
				      const struct item *offer)
{
	if (item_get(offer, "price") || item_get(offer, "lowPrice"))
		return offer;
	for (const struct item_value *value =
		     item_get(offer, "priceSpecification");
	     value; value = item_next_value(value)) {
		const struct item *part = item_of(page, value);
		span type = item_get_text(page, part, "priceType");
		if (part && (!type.size || span_ends(type, "SalePrice")))
			return part;
	}
	return offer;
}

static struct offer read_offer(struct page *page, const struct item *item,
			       const struct item *product)
{
	const struct item *part = priced_part(page, item);
	span price = item_get_text(
		page, part, item_get(part, "price") ? "price" : "lowPrice");
	span currency = item_get_text(
		page, item_get(part, "priceCurrency") ? part : item,
		"priceCurrency");
	return (struct offer){item, product, offer_read_price(price),
			      offer_read_currency(page, currency),
			      offer_read_availability(item_get_text(
				      page, item, "availability"))};
}

struct search {
	struct page *page;
	struct offer *offers;
	size_t count, limit;
	int steps_left; /* references may lead in a circle */
};

static void add_offers(struct search *search, const struct item *holder,
		       const struct item *product)
{
	for (const struct item_value *value = item_get(holder, "offers");
	     value && search->count < search->limit && search->steps_left-- > 0;
	     value = item_next_value(value)) {
		const struct item *offer = item_of(search->page, value);
		if (!offer)
			continue;
		search->offers[search->count++] =
			read_offer(search->page, offer, product);
		add_offers(search, offer, product);
	}
}

size_t offers_of(struct page *page, const struct item *thing,
		 struct offer *offers, size_t limit)
{
	struct search search = {page, offers, 0, limit, 4 * (int)limit};
	/* Pages often leave the Offer out, and put its properties on the thing.
	 */
	if (limit && item_get(thing, "price"))
		offers[search.count++] = read_offer(page, thing, thing);
	add_offers(&search, thing, thing);
	for (const struct item_value *value = item_get(thing, "hasVariant");
	     value && search.steps_left-- > 0; value = item_next_value(value)) {
		const struct item *variant = item_of(page, value);
		add_offers(&search, variant, variant);
	}
	return search.count;
}

span offered_image(struct page *page, const struct item *thing)
{
	const struct item_value *value = item_get(thing, "image");
	const struct item *image = item_of(page, value);
	if (image)
		value = item_get(image,
				 item_get(image, "url") ? "url" : "contentUrl");
	span url = item_literal(page, value);
	return url.size ? address_resolve(page, url, ADDRESS_OF_FILE) : NO_SPAN;
}
