#include "extract/rows/cards.h"
#include "page/anchors.h"

#include <math.h>

#define each_clue(item, cards, card)                                           \
	for (struct clue * (item) = (cards)->clues.items + (card)->first_clue; \
	     (item) <                                                          \
	     (cards)->clues.items + (card)->first_clue + (card)->clue_count;   \
	     (item)++)

/* Below this, a card has no title. */
#define LEAST_SCORE (-3.0F)

/* Replaces a hash with its number, which indexes `tallies`. */
static void number(struct cards *cards, uint32_t *hash, uint64_t kind)
{
	if (!*hash)
		return;
	*hash = 1 + numbering_of(&cards->numbering,
				 (*hash | kind << 32) * 0x9E3779B97F4A7C15);
	if (*hash == cards->tallies.count)
		vector_push(&cards->tallies, (struct card_tally){0});
}

static void count_once(struct cards *cards, uint32_t number,
		       const struct card *card)
{
	struct card_tally *tally = &cards->tallies.items[number];
	uint32_t place = (uint32_t)(card - cards->list.items) + 1;
	tally->count += number && tally->last_card != place;
	tally->last_card = place;
}

static void count_repeats(struct cards *cards)
{
	numbering_reset(&cards->numbering, 3 * cards->clues.count);
	cards->tallies.count = 0;
	vector_push(&cards->tallies, (struct card_tally){0});
	vector_each(card, &cards->list) {
		each_clue(clue, cards, card) {
			number(cards, &clue->text, 0);
			number(cards, &clue->href, 1);
			number(cards, &clue->place, 2);
			count_once(cards, clue->text, card);
			count_once(cards, clue->href, card);
		}
	}
}

/* From 0 if one card has it, to 1 if all do. A few are already telling. */
static float commonness(const struct cards *cards, uint32_t number)
{
	uint32_t count = cards->tallies.items[number].count;
	return count < 2 ? 0
			 : sqrtf((float)(count - 1) /
				 (float)(cards->list.count - 1));
}

/* A card's picture tends to link where its title does, and to be labelled so.
 */
static float support(const struct cards *cards, const struct card *card,
		     const struct clue *clue, const struct document *document)
{
	bool shares_href = false, shares_text = false;
	each_clue(other, cards, card) {
		shares_href |= clue->href && other->href == clue->href &&
			       other->has_image;
		shares_text |=
			other->text == clue->text &&
			!html_contains(document, other->node, clue->node) &&
			!html_contains(document, clue->node, other->node);
	}
	/* Whatever its class says, a tag or a brand would lead elsewhere. */
	bool is_misnamed = shares_href && clue->is_aside && clue->is_link;
	return (shares_href ? 1.0F : 0) + (shares_text ? 1.0F : 0) +
	       (is_misnamed ? 2.5F : 0);
}

static void score_clues(struct cards *cards, const struct card *card,
			const struct document *document)
{
	float lateness = 0;
	each_clue(clue, cards, card) {
		clue->score += support(cards, card, clue, document) -
			       5 * commonness(cards, clue->text) -
			       2.5F * commonness(cards, clue->href) -
			       MINIMUM(lateness, 1.5F);
		lateness += clue->size ? 0.1F : 0;
	}
}

static float share_of_votes(const struct cards *cards, const struct clue *clue)
{
	return (float)cards->tallies.items[clue->place].count /
	       (float)cards->list.count;
}

static const struct clue *best_title(const struct cards *cards,
				     const struct card *card)
{
	const struct clue *best = NULL;
	float best_score = LEAST_SCORE;
	each_clue(clue, cards, card) {
		float score = clue->score + 3 * share_of_votes(cards, clue);
		if (clue->size && score > best_score) {
			best = clue;
			best_score = score;
		}
	}
	return best;
}

/* For a title that is no link: the picture's link, or "Read more". */
static const struct clue *best_link(const struct cards *cards,
				    const struct card *card)
{
	const struct clue *best = NULL;
	float best_score = -INFINITY;
	each_clue(clue, cards, card) {
		float score = (float)clue->has_image -
			      2 * (float)clue->is_aside -
			      4 * commonness(cards, clue->href);
		if (clue->is_link && score > best_score) {
			best = clue;
			best_score = score;
		}
	}
	return best;
}

/* Other titles, with links of their own, make a card a section of cards. */
static size_t count_rivals(const struct cards *cards, const struct card *card,
			   const struct clue *title)
{
	size_t count = 0;
	uint32_t last = title->href;
	each_clue(clue, cards, card) {
		if (!clue->href || clue->href == title->href ||
		    clue->href == last ||
		    clue->score < MAXIMUM(title->score - 2.5F, 2))
			continue;
		last = clue->href;
		count++;
	}
	return count;
}

static float quality_of(const struct cards *cards, const struct card *card,
			const struct clue *title, const struct clue *link)
{
	float quality = 1 / (1 + expf((1.5F - title->score) / 1.5F));
	quality *= 0.4F + 0.6F * share_of_votes(cards, title);
	quality /= 1 + 0.35F * (float)count_rivals(cards, card, title);
	if (!link)
		return quality * 0.4F;
	quality *= link == title || link->has_image ? 1 : 0.7F;
	return quality * (1 - 0.7F * commonness(cards, link->href));
}

static void choose(const struct cards *cards, struct card *card,
		   const struct page *page)
{
	const struct clue *title = best_title(cards, card);
	const struct clue *link =
		title && title->link ? title : best_link(cards, card);
	card->title = title ? title->node : 0;
	card->title_size = title ? title->size : 0;
	card->is_typical = title && share_of_votes(cards, title) > 0.6F;
	card->link = link ? link->link : 0;
	card->key =
		title ? (uint64_t)title->text << 32 | (link ? link->href : 0)
		      : 0;
	if (link && anchor_stays_here(page, link->link))
		link = NULL;
	card->quality = title ? quality_of(cards, card, title, link) : 0;
}

void cards_read(struct cards *cards, struct page *page)
{
	cards->clues.count = 0;
	vector_reserve(&cards->clues, 1);
	vector_each(card, &cards->list)
		clues_find(cards, page, card);
	count_repeats(cards);
	/* The cards vote on where the title is, before any chooses its own. */
	vector_each(card, &cards->list) {
		score_clues(cards, card, &page->document);
		const struct clue *best = NULL;
		each_clue(clue, cards, card)
			if (clue->size && (!best || clue->score > best->score))
				best = clue;
		if (best)
			count_once(cards, best->place, card);
	}
	vector_each(card, &cards->list)
		choose(cards, card, page);
}

float cards_quality(const struct cards *cards)
{
	float sum = 0;
	vector_each(card, &cards->list)
		sum += card->quality;
	return sum / (float)cards->list.count;
}

bool cards_all_say(const struct cards *cards, const struct card *card,
		   node_id id)
{
	each_clue(clue, cards, card)
		if (clue->node == id)
			return commonness(cards, clue->text) > 0.8F;
	return false;
}

void cards_free(struct cards *cards)
{
	vector_free(&cards->list);
	vector_free(&cards->clues);
	vector_free(&cards->tallies);
	vector_free(&cards->numbering.slots);
}
