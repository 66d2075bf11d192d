#include "extract/rows/title_link.h"

#include "page/anchors.h"

enum { NODE_LIMIT = 600 };

/* A heading's link reaches this, and a link that is merely long does not. */
#define PLAIN_TITLE_SCORE 4.2F

static span href_of(const struct document *document, node_id link)
{
	return html_raw_attribute(document, link, "href");
}

/* The link in an element or around it, but not beyond the card. */
static node_id link_of(const struct document *document, node_id id,
		       node_id card)
{
	node_id end = MINIMUM(html_end(document, id), id + NODE_LIMIT);
	for (node_id inner = id; inner < end; inner++)
		if (anchor_leads_somewhere(document, inner))
			return inner;
	node_id around = anchor_around(document, id);
	return around >= card ? around : 0;
}

/* A link that is the only one, or that comes again, needs no closer look. */
static bool is_in_doubt(const struct document *document, struct card card,
			node_id link)
{
	span href = href_of(document, link);
	bool has_other = false;
	for (node_id id = link + 1; id < MINIMUM(card.end, link + NODE_LIMIT);
	     id++) {
		if (!anchor_leads_somewhere(document, id))
			continue;
		if (!has_other && span_equal(href_of(document, id), href))
			return false;
		has_other = true;
	}
	return has_other;
}

node_id title_link_find(struct cards *cards, struct page *page,
			struct card card, node_id first_link)
{
	const struct document *document = &page->document;
	node_id named = card.title > card.first
				? link_of(document, card.title, card.first)
				: 0;
	if (named || !is_in_doubt(document, card, first_link))
		return named ? named : first_link;
	cards->list.count = 0;
	vector_push(&cards->list, card);
	cards_read(cards, page);
	card = *cards->list.items;
	vector_each(clue, &cards->clues) {
		bool is_plain = (clue->node == card.title &&
				 clue->score >= PLAIN_TITLE_SCORE) ||
				(clue->node == first_link && clue->is_aside);
		if (is_plain && card.link)
			return card.link;
	}
	return first_link;
}
