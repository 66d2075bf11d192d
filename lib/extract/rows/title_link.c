#include "extract/rows/title_link.h"

#include "page/anchors.h"
#include "page/elements.h"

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

/* The link, if a quick look leaves no doubt; else 0. */
static node_id obvious_link(struct page *page, struct card card,
			    node_id first_link)
{
	enum { LINK_LIMIT = 4 };
	const struct document *document = &page->document;
	span href = href_of(document, first_link);
	node_id heading = 0, others[LINK_LIMIT];
	size_t headings = 0, count = 0;
	for (node_id id = card.first;
	     id < MINIMUM(card.end, card.first + NODE_LIMIT); id++) {
		enum tag tag = html_tag(document, id);
		if (tag_has(tag, TRAIT_HEADING) && !headings++)
			heading = id;
		if (tag == TAG_A && id > first_link && count < LINK_LIMIT &&
		    !span_equal(href_of(document, id), href))
			others[count++] = id;
	}
	if (count && headings)
		return headings == 1 ? link_of(document, heading, card.first)
				     : 0;
	for (size_t i = 0; i < count; i++)
		if (page_role_around(page, others[i], 2,
				     ROLE(TITLE) | ROLE(NAME)))
			return 0;
	return count && page_role_around(page, first_link, 2,
					 ROLE(TOPICS) | ROLE(AUTHOR))
		       ? 0
		       : first_link;
}

node_id title_link_find(struct cards *cards, struct page *page,
			struct card card, node_id first_link)
{
	const struct document *document = &page->document;
	node_id named = card.title > card.first
				? link_of(document, card.title, card.first)
				: 0;
	node_id obvious = named ? named : obvious_link(page, card, first_link);
	if (obvious)
		return obvious;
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
