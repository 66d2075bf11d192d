#include "extract/rows/card_bounds.h"

#include "page/elements.h"

enum { LEVEL_LIMIT = 6, RUN_LIMIT = 6 };

/* Puts each member's parent in its place, if no two have the same one. */
static bool widen(struct cards *cards, const struct document *document)
{
	node_id end = 0;
	vector_each(card, &cards->list) {
		node_id parent = html_parent(document, card->first);
		if (parent < end || parent <= document->body)
			return false;
		end = html_end(document, parent);
	}
	vector_each(card, &cards->list) {
		card->first = html_parent(document, card->first);
		card->end = html_end(document, card->first);
	}
	return true;
}

/* How many siblings on one side of two elements are alike, up to `limit`. */
static int count_alike(struct page *page, node_id a, node_id b, int limit,
		       node_id (*step)(const struct document *, node_id))
{
	int count = 0;
	while (count < limit && (a = step(&page->document, a)) &&
	       (b = step(&page->document, b)) &&
	       page_element(page, a)->likeness ==
		       page_element(page, b)->likeness)
		count++;
	return count;
}

/* The elements between two siblings; or -1 if they are too far apart. */
static int count_between(const struct document *document, node_id a, node_id b)
{
	int count = 0;
	while ((a = html_next_element(document, a)) && a != b &&
	       count < RUN_LIMIT)
		count++;
	return a == b ? count : -1;
}

/* Where items have no element of their own, each is a run of siblings. */
static void join_siblings(struct cards *cards, struct page *page)
{
	const struct document *document = &page->document;
	struct card *list = cards->list.items,
		    *last = vector_last(&cards->list);
	size_t separated = 0, adjacent = 0;
	for (struct card *card = list; card < last; card++) {
		int between =
			count_between(document, card->first, card[1].first);
		separated += between > 0;
		adjacent += !between;
	}
	if (separated <= 2 * adjacent || 3 * separated < cards->list.count)
		return;
	int gap = count_between(document, list[0].first, list[1].first);
	int after = count_alike(page, last[-1].first, last->first, gap,
				html_next_element);
	int before = tag_has(html_tag(document, list->first), TRAIT_HEADING)
			     ? 0
			     : count_alike(page, list[0].first, list[1].first,
					   gap - after, html_previous_element);
	for (struct card *card = list; card <= last; card++) {
		node_id id, floor = card > list ? card[-1].end : 0;
		for (int i = 0;
		     i < before &&
		     (id = html_previous_element(document, card->first)) &&
		     id >= floor;
		     i++)
			card->first = id;
	}
	for (struct card *card = list; card <= last; card++) {
		bool has_next =
			card < last && count_between(document, card->first,
						     card[1].first) >= 0;
		node_id id = card->first;
		for (int i = 0;
		     i < (has_next ? RUN_LIMIT : before + after) &&
		     (id = html_next_element(document, id)) &&
		     (card == last || html_end(document, id) <= card[1].first);
		     i++)
			card->end = MAXIMUM(card->end, html_end(document, id));
	}
}

void card_bounds_set(struct cards *cards, struct page *page,
		     struct repeat repeat)
{
	const struct document *document = &page->document;
	cards->list.count = 0;
	for (size_t i = 0; i < repeat.count; i++)
		vector_push(
			&cards->list,
			(struct card){repeat.members[i],
				      html_end(document, repeat.members[i])});
	for (int level = 0; level < LEVEL_LIMIT && widen(cards, document);)
		level++;
	join_siblings(cards, page);
}
