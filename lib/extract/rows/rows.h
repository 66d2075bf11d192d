/* A listing as rows: what each of its items shows, with no selector to help. */
#ifndef WASH_ROWS_H
#define WASH_ROWS_H

#include "extract/author/author.h"
#include "extract/published/page_dates.h"
#include "extract/rows/cards.h"
#include "extract/rows/listed_items.h"
#include "text/date/locale.h"
#include "web/select/xpath.h"

/* Spans are absent where the item has no such thing. */
struct row {
	span title, href, image, currency, author, text;
	double price;
	bool has_price;
	bool is_price_alone; /* its element says nothing else */
	struct date published;
	/* Where they were found, or 0. */
	struct row_nodes {
		node_id title, link, image, price, author, text;
	} nodes;
};

/* Zero is empty; reuse one. */
struct rows {
	/* A card's `first` is 0 if only structured data has the item. */
	struct cards cards;
	struct cards spare;
	struct listed_items listed;
	bool is_main_list;
	span common_image;
	struct date_context context;
	struct date_locale locale; /* of that context */
	struct page_dates dates;
	struct authors authors;
	struct buffer title, text, piece;
};

/* Takes the page's main list. `record` is what the page was loaded from. */
void rows_find(struct rows *rows, struct page *page, struct record *record);

/* Takes a selector's matches as the items. */
void rows_take(struct rows *rows, struct page *page, struct record *record,
	       const hit_list *matches);

/* Reads the row of one card. Its spans last until the next call. */
void rows_read(struct rows *rows, struct page *page, size_t index,
	       struct row *row);
void rows_free(struct rows *rows);

/* For rows.c, which calls them in this order once the rest of the row is set.
 */
void row_price_read(const struct rows *rows, struct page *page,
		    const struct card *card, struct row *row);
void row_text_read(struct rows *rows, struct page *page,
		   const struct card *card, struct row *row);

/* For row_text.c. An age, such as "2 days ago", also dates an undated row. */
bool row_is_noise(const struct rows *rows, struct row *row, span text);

#endif
