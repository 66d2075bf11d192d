#include "extract/rows/lone_card.h"

#include "extract/next_page/pager_label.h"
#include "page/anchors.h"
#include "page/elements.h"
#include "page/repeats.h"
#include "page/texts.h"

enum {
	CARD_NODE_LIMIT = 400,
	TITLE_LEVELS = 3,
	LINK_LIMIT = 1000,
	LEAST_SIGNS = 2
};

static bool is_in_pager(struct page *page, node_id link)
{
	return pager_is_around(&page->document, link) ||
	       pager_label_of(page, link) >= LABEL_HINT;
}

static bool may_be_title(struct page *page, node_id link)
{
	const struct document *document = &page->document;
	return (page_repeat_traits(page, link) & ~REPEAT_IS_PRICED) ==
		       REPEAT_HAS_TEXT &&
	       !page_element(page, link)->hiding &&
	       anchor_leads_somewhere(document, link) &&
	       !anchor_stays_here(page, link) && !is_in_pager(page, link);
}

/* Whether it holds what belongs to the page, and to no item. */
static bool is_layout(struct page *page, node_id box, node_id link)
{
	const struct document *document = &page->document;
	if (box <= document->body ||
	    html_end(document, box) - box > CARD_NODE_LIMIT)
		return true;
	html_each_descendant(id, document, box) {
		enum tag tag = html_tag(document, id);
		if (tag == TAG_NAV ||
		    (tag == TAG_H1 && !html_contains(document, id, link)) ||
		    (tag == TAG_A && is_in_pager(page, id)))
			return true;
	}
	return false;
}

static node_id card_around(struct page *page, node_id link)
{
	node_id card = link;
	while (!is_layout(page, html_parent(&page->document, card), link))
		card = html_parent(&page->document, card);
	return card;
}

/* How many signs of an item it has: a title, a price, a picture, a list. */
static int count_signs(struct page *page, node_id card, node_id link)
{
	const struct document *document = &page->document;
	bool is_title =
		page_role_around(page, link, TITLE_LEVELS, ROLE(TITLE)) >= card;
	is_title |=
		page_text_from(page, html_end(document, link))->size_before -
			page_text_from(page, link)->size_before >=
		HEADLINE_SIZE;
	bool is_listed = false, has_picture = false;
	for (node_id id = card; id < html_end(document, card); id++) {
		enum tag tag = html_tag(document, id);
		bool is_around = html_contains(document, id, link);
		is_title |= tag_has(tag, TRAIT_HEADING) &&
			    (is_around || html_contains(document, link, id));
		is_listed |= is_around && (tag == TAG_LI || tag == TAG_TR ||
					   tag == TAG_ARTICLE);
		has_picture |= tag == TAG_IMG;
	}
	return is_title + is_listed + has_picture +
	       !!(page_repeat_traits(page, card) & REPEAT_IS_PRICED);
}

void lone_card_find(struct cards *cards, struct page *page)
{
	const node_list *links = page_links(page);
	node_id best = 0;
	int most_signs = LEAST_SIGNS - 1;
	for (size_t i = 0; i < MINIMUM(links->count, LINK_LIMIT); i++) {
		node_id link = links->items[i];
		if (!may_be_title(page, link))
			continue;
		node_id card = card_around(page, link);
		int signs = count_signs(page, card, link);
		if (signs > most_signs) {
			most_signs = signs;
			best = card;
		}
	}
	if (!best)
		return;
	vector_push(&cards->list,
		    (struct card){best, html_end(&page->document, best)});
	cards_read(cards, page);
}
