#include "extract/rows/main_list.h"

#include <math.h>

#include "core/hash.h"
#include "core/hashset.h"
#include "extract/rows/card_bounds.h"
#include "extract/rows/lone_stories.h"

enum { RANK_LIMIT = 80, READ_LIMIT = 10 };

/* The lists tried so far. Repeats of titles and of prices give the same cards.
 */
struct trials {
	struct trial {
		size_t count;
		node_id first, last;
	} each[READ_LIMIT];
	size_t count;
};

static bool is_new(struct trials *trials, const struct cards *cards)
{
	struct trial trial = {cards->list.count, cards->list.items->first,
			      vector_last(&cards->list)->first};
	for (size_t i = 0; i < trials->count; i++)
		if (trials->each[i].count == trial.count &&
		    trials->each[i].first == trial.first &&
		    trials->each[i].last == trial.last)
			return false;
	trials->each[trials->count++] = trial;
	return true;
}

static size_t count_with(const struct cards *cards, struct page *page,
			 unsigned trait)
{
	size_t count = 0;
	vector_each(card, &cards->list)
		count += !!(page_repeat_traits(page, card->first) & trait);
	return count;
}

/* Short links in a margin are a menu, even if the page has no other list. */
static bool is_menu(const struct cards *cards, struct page *page)
{
	size_t plain = 0;
	vector_each(card, &cards->list)
		plain += page_repeat_traits(page, card->first) ==
				 (REPEAT_HAS_TEXT | REPEAT_IS_IN_MARGIN) &&
			 (card->title_size < HEADLINE_SIZE ||
			  card->quality < 0.5F);
	return 2 * plain > cards->list.count;
}

/* A few blocks that are unlike each other are the parts of the page's layout.
 */
static bool is_layout(const struct cards *cards, struct page *page,
		      float quality)
{
	size_t alike = 0, count = cards->list.count;
	vector_each(card, &cards->list)
		alike += card->is_typical;
	if (count > 3 &&
	    4 * count_with(cards, page, REPEAT_IS_PRICED) > 3 * count)
		return false;
	return quality < (alike == count || count > 10 ? 0.12F : 0.42F);
}

/* Drops copies for other screen sizes, cards in margins, and untitled cards. */
static void drop_strays(struct cards *cards, struct page *page)
{
	struct hashset seen = {0}, seen_alike = {0};
	size_t kept = 0;
	bool drops_margins = 2 * count_with(cards, page, REPEAT_IS_IN_MARGIN) <
			     cards->list.count;
	bool are_priced = 6 * count_with(cards, page, REPEAT_IS_PRICED) >
			  5 * cards->list.count;
	vector_each(card, &cards->list) {
		/* A shop puts banners between its goods. */
		if (are_priced && !card->is_typical &&
		    !(page_repeat_traits(page, card->first) & REPEAT_IS_PRICED))
			continue;
		node_id parent = html_parent(&page->document, card->first);
		if (!card->title ||
		    (drops_margins &&
		     page_repeat_traits(page, parent) & REPEAT_IS_IN_MARGIN))
			continue;
		/* Two siblings of one class may differ in more than title and
		 * link. */
		uint64_t key = card->key * 0x9E3779B97F4A7C15;
		bool is_first = hashset_add(&seen, key);
		bool is_first_here = hashset_add(
			&seen_alike, key + parent +
					     hash_span(html_raw_attribute(
						     &page->document,
						     card->first, "class")));
		if (is_first || !is_first_here || !card->link)
			cards->list.items[kept++] = *card;
	}
	cards->list.count = kept;
	hashset_free(&seen);
	hashset_free(&seen_alike);
}

/* Whether `part` is only most of the same items, less those that are a little
 * different. */
static bool is_most_of(const struct cards *part, const struct cards *whole)
{
	if (part->list.count >= whole->list.count ||
	    3 * part->list.count < 2 * whole->list.count)
		return false;
	const struct card *outer = whole->list.items,
			  *end = outer + whole->list.count;
	vector_each(card, &part->list) {
		while (outer < end && outer->end <= card->first)
			outer++;
		if (outer == end || outer->first > card->first)
			return false;
		outer++;
	}
	return true;
}

static void swap(struct cards *a, struct cards *b)
{
	struct cards first = *a;
	*a = *b;
	*b = first;
}

float main_list_find(struct cards *cards, struct cards *spare,
		     struct page *page)
{
	struct trials trials = {0};
	float best = 0, sureness = 0;
	cards->list.count = 0;
	for (size_t rank = 0; rank < RANK_LIMIT && trials.count < READ_LIMIT;
	     rank++) {
		struct repeat repeat = page_repeat(page, rank);
		if (repeat.score <= best)
			break;
		card_bounds_set(spare, page, repeat);
		if (is_most_of(spare, cards) || !is_new(&trials, spare))
			continue;
		cards_read(spare, page);
		float quality = cards_quality(spare);
		float score = repeat.score * quality * sqrtf(quality);
		if (score <= best || is_layout(spare, page, quality) ||
		    is_menu(spare, page))
			continue;
		best = score;
		sureness = quality;
		swap(cards, spare);
	}
	drop_strays(cards, page);
	if (2 * count_with(cards, page, REPEAT_IS_PRICED) < cards->list.count)
		lone_stories_add(cards, page);
	return sureness;
}
