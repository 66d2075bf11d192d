#include "extract/rows/rows.h"

#include "core/record/kind.h"
#include "extract/rows/lone_card.h"
#include "extract/rows/main_list.h"
#include "page/anchors.h"
#include "page/elements.h"
#include "page/items/offers.h"
#include "page/main_picture.h"
#include "page/seen_text.h"

/* With less, a list that structured data declares is the better. */
#define SURE_ENOUGH 0.3F

/* A picture that items all over the list have is a placeholder or a bullet. */
static span common_image(const struct cards *cards, struct page *page)
{
	enum { SAMPLE_COUNT = 4 };
	span common = NO_SPAN;
	for (size_t i = 0;
	     cards->list.count >= SAMPLE_COUNT && i < SAMPLE_COUNT; i++) {
		const struct card *card =
			&cards->list.items[i * (cards->list.count - 1) /
					   (SAMPLE_COUNT - 1)];
		span url = page_main_picture(page, card->first, card->end).url;
		if (i && !span_equal(url, common))
			return NO_SPAN;
		common = url;
	}
	return common;
}

static void begin_page(struct rows *rows, struct page *page,
		       struct record *record)
{
	rows->context = page_dates_context(record);
	rows->locale = date_locale_of(&rows->context);
	listed_items_find(&rows->listed, page);
}

void rows_take(struct rows *rows, struct page *page, struct record *record,
	       const hit_list *matches)
{
	begin_page(rows, page, record);
	rows->is_main_list = false;
	rows->cards.list.count = 0;
	vector_each(hit, matches)
		if (hit->element)
			vector_push(&rows->cards.list,
				    (struct card){hit->element,
						  html_end(&page->document,
							   hit->element)});
	cards_read(&rows->cards, page);
	rows->common_image = common_image(&rows->cards, page);
}

void rows_find(struct rows *rows, struct page *page, struct record *record)
{
	begin_page(rows, page, record);
	rows->is_main_list = true;
	float sureness = main_list_find(&rows->cards, &rows->spare, page);
	if (!rows->cards.list.count && record_is_later_page(record))
		lone_card_find(&rows->cards, page);
	rows->common_image = common_image(&rows->cards, page);
	if (sureness >= SURE_ENOUGH || rows->listed.list.count < 2)
		return;
	rows->cards.list.count = 0;
	while (rows->cards.list.count < rows->listed.list.count)
		vector_push(&rows->cards.list, (struct card){0});
}

/* Takes off a label such as "Title:", which all the cards have. */
static span without_label(span title, const struct cards *cards,
			  const struct card *card, struct document *document)
{
	node_id first = card->title + 1;
	first += html_node(document, first)->flags & NODE_BLANK ? 1 : 0;
	if (!span_find_byte(title, ':') || !cards_all_say(cards, card, first))
		return title;
	span label = html_text(document, first);
	return span_ends(label, ":") && label.size < title.size
		       ? span_trim(span_skip(title, label.size))
		       : title;
}

static span read_title(struct rows *rows, struct page *page,
		       const struct card *card)
{
	const struct document *document = &page->document;
	struct buffer *out = &rows->title;
	out->size = 0;
	if (!card->title)
		return NO_SPAN;
	struct text_writer writer = text_begin(out);
	page_add_seen_text(&writer, page, card->title);
	if (!out->size)
		text_add_node(&writer, document, card->title);
	span shown = buffer_span(out);
	if (!shown.size) {
		text_add_encoded(&writer,
				 anchor_own_label(document, card->title));
	} else if (card->link &&
		   (span_ends(shown, "...") || span_ends(shown, "…"))) {
		/* The link's label may have the whole title. */
		span whole = page_clean_text(
			page, anchor_own_label(document, card->link));
		if (whole.size >= shown.size &&
		    span_equal(span_head(whole, shown.size / 2),
			       span_head(shown, shown.size / 2)))
			return whole;
	}
	return shown.size ? without_label(shown, &rows->cards, card,
					  &page->document)
			  : buffer_span(out);
}

/* A heading may end with the price, in an element of its own. */
static span without_end(span title, span end)
{
	bool has_it = title.size > end.size &&
		      span_equal(span_skip(title, title.size - end.size), end);
	return has_it ? span_trim(span_head(title, title.size - end.size))
		      : title;
}

/* A heading may also end with a badge, such as "New". */
static span without_badge(span title, struct page *page, node_id heading)
{
	html_each_child(child, &page->document, heading)
		if (html_is_element(&page->document, child) &&
		    page_shop_roles(page, child) & SHOP_ROLE(BADGE))
			title = without_end(title,
					    html_text(&page->document, child));
	return title;
}

static void fill_gap(span *column, struct page *page, const struct item *item,
		     const char *name)
{
	if (!column->size)
		*column = item_get_text(page, item, name);
}

/* What the card shows comes first. */
static void fill_gaps(struct row *row, struct page *page,
		      const struct item *item)
{
	static const char *const dates[] = {"datePublished", "datePosted"};
	fill_gap(&row->title, page, item, "headline");
	fill_gap(&row->title, page, item, "name");
	fill_gap(&row->title, page, item, "title");
	fill_gap(&row->author, page, item, "author");
	if (!row->image.size)
		row->image = offered_image(page, item);
	for (size_t i = 0; i < COUNT_OF(dates) && !row->published.precision;
	     i++)
		date_parse(item_get_text(page, item, dates[i]), NULL,
			   &row->published);
	struct offer offers[1];
	if (row->currency.size || !offers_of(page, item, offers, 1) ||
	    !offers->price)
		return;
	row->price = row->has_price ? row->price : offers->price;
	row->has_price = true;
	row->currency = offers->currency;
}

static void read_card(struct rows *rows, struct page *page,
		      const struct card *card, struct row *row)
{
	struct main_picture picture =
		page_main_picture(page, card->first, card->end);
	if (span_equal(picture.url, rows->common_image))
		picture = (struct main_picture){0};
	row->nodes = (struct row_nodes){card->title, card->link, picture.node};
	row->image = picture.url;
	row->title = read_title(rows, page, card);
	if (card->title)
		row->title = without_badge(row->title, page, card->title);
	row->href = anchor_target(page, card->link);
	row_price_read(rows, page, card, row);
	if (card->title && row->nodes.price > card->title &&
	    html_contains(&page->document, card->title, row->nodes.price))
		row->title =
			without_end(row->title, html_text(&page->document,
							  row->nodes.price));
	/* A product's card has dates of delivery, and is "by" its maker. */
	bool is_product = row->has_price && row->image.size;
	bool is_only_title = card->size && card->size == card->title_size &&
			     card->end - card->first < 8;
	if (!is_product && !is_only_title) {
		row->published =
			page_dates_of_part(&rows->dates, page, card->first,
					   card->end, &rows->context);
		row->author = authors_of_part(&rows->authors, page, card->first,
					      card->end);
		/* The first link of a card is its title, not its author. */
		if (row->author.size && span_find(row->title, row->author))
			row->author = NO_SPAN;
	}
	row_text_read(rows, page, card, row);
}

void rows_read(struct rows *rows, struct page *page, size_t index,
	       struct row *row)
{
	const struct card *card = &rows->cards.list.items[index];
	const struct item *item;
	*row = (struct row){0};
	if (card->first) {
		read_card(rows, page, card, row);
		item = listed_items_at(&rows->listed, row->href);
	} else {
		item = rows->listed.list.items[index].item;
		row->href = rows->listed.list.items[index].url;
		fill_gap(&row->text, page, item, "description");
	}
	if (item)
		fill_gaps(row, page, item);
}

void rows_free(struct rows *rows)
{
	cards_free(&rows->cards);
	cards_free(&rows->spare);
	listed_items_free(&rows->listed);
	page_dates_free(&rows->dates);
	authors_free(&rows->authors);
	buffer_free(&rows->title);
	buffer_free(&rows->text);
	buffer_free(&rows->piece);
}
