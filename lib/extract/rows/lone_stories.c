#include "extract/rows/lone_stories.h"

#include "core/hash.h"
#include "core/hashset.h"
#include "page/anchors.h"
#include "page/elements.h"
#include "page/repeats.h"

enum { CARD_NODE_LIMIT = 400 };

struct search {
	struct page *page;
	struct hashset shapes, links;
	VECTOR(struct card) headlines; /* the cards' own, and all others */
};

static struct url target_of(struct page *page, node_id link)
{
	return url_split_written(anchor_target(page, link));
}

/* The host, and whether each part of the path is a number, a word or a slug. 0
 * if it has only words. */
static uint64_t shape_of(struct url url)
{
	uint64_t shape = hash_span(url.host);
	bool is_telling = false;
	for (span rest = url.path; rest.size;) {
		span part = span_cut(&rest, '/');
		size_t digits = 0, hyphens = 0;
		for (size_t i = 0; i < part.size; i++) {
			digits += ascii_is_digit(part.data[i]);
			hyphens += part.data[i] == '-' || part.data[i] == '_';
		}
		unsigned kind = hyphens >= 3 ? 1 : digits >= 2 ? 2 : 3;
		is_telling |= kind < 3;
		shape = (shape + kind) * 0x9E3779B97F4A7C15;
	}
	return is_telling ? shape : 0;
}

/* The link of a heading or a title, if that is long enough for a headline. */
static node_id headline_link(struct page *page, node_id id)
{
	const struct document *document = &page->document;
	node_id link = 0, end = html_end(document, id);
	size_t size = 0, links = 0;
	if (end - id > 16 || page_element(page, id)->hiding ||
	    !(tag_has(html_tag(document, id), TRAIT_HEADING) ||
	      page_roles(page, id) & ROLE(TITLE)))
		return 0;
	for (node_id inner = id; inner < end; inner++) {
		if (html_tag(document, inner) == TAG_TEXT)
			size += span_trim(html_raw_text(document, inner)).size;
		else if (anchor_leads_somewhere(document, inner) && !links++)
			link = inner;
	}
	if (size < HEADLINE_SIZE || links > 1)
		return 0;
	return link ? link : anchor_around(document, id);
}

/* Lists the cards, and the headlines between them; those with a `key` are
 * stories. */
static void find_headlines(struct search *search, const struct cards *cards)
{
	struct page *page = search->page;
	const struct document *document = &page->document;
	const struct card *next = cards->list.items,
			  *last = vector_last(&cards->list);
	for (node_id id = document->body; id < document->nodes.count;) {
		node_id link;
		if (next <= last && id >= next->first) {
			vector_push(&search->headlines, *next);
			id = next++->end;
		} else if (html_is_element(document, id) &&
			   (page_repeat_traits(page, id) & ~REPEAT_IS_PRICED) ==
				   REPEAT_HAS_TEXT &&
			   (link = headline_link(page, id)) &&
			   (next > last ||
			    html_end(document, id) <= next->first)) {
			struct url url = target_of(page, link);
			bool is_story =
				hashset_has(&search->shapes, shape_of(url)) &&
				hashset_add(&search->links,
					    hash_span(url.path));
			vector_push(&search->headlines,
				    (struct card){id, html_end(document, id),
						  id, link, .key = is_story});
			id = html_end(document, id);
		} else {
			id++;
		}
	}
}

/* To the largest element that holds no other headline. */
static void widen(struct card *card, const struct document *document,
		  node_id floor, node_id ceiling)
{
	for (node_id id = html_parent(document, card->first);
	     id >= floor && id > document->body &&
	     html_end(document, id) <= ceiling &&
	     html_end(document, id) - id < CARD_NODE_LIMIT;
	     id = html_parent(document, id)) {
		card->first = id;
		card->end = html_end(document, id);
	}
}

void lone_stories_add(struct cards *cards, struct page *page)
{
	struct search search = {page};
	size_t stories = 0;
	vector_each(card, &cards->list) {
		struct url url = target_of(page, card->link);
		uint64_t shape = shape_of(url);
		stories += shape != 0;
		if (shape)
			hashset_add(&search.shapes, shape);
		hashset_add(&search.links, hash_span(url.path));
	}
	if (2 * stories > cards->list.count) {
		find_headlines(&search, cards);
		cards->list.count = 0;
	}
	node_id floor = 0;
	vector_each(card, &search.headlines) {
		if (!card->clue_count)
			widen(card, &page->document, floor,
			      card < vector_last(&search.headlines)
				      ? card[1].first
				      : UINT32_MAX);
		floor = card->end;
		if (card->key)
			vector_push(&cards->list, *card);
	}
	hashset_free(&search.shapes);
	hashset_free(&search.links);
	vector_free(&search.headlines);
}
