/*
 * Whether only the opening of an article is there. Most pages that say that
 * they are not free hold all their text, so that alone is not enough.
 */
#include "extract/body/choice.h"
#include "page/items/topic.h"
#include "page/meta_tags.h"

#define OPENING_SIZE 1200
#define LONG_OPENING_SIZE 4000
#define OFFER_REACH 6     /* in blocks after the text */
#define WORD_SIZE_LEAST 3 /* bytes that a word takes, with room to spare */

static bool is_false(struct page *page, const struct item_value *value)
{
	span text = item_literal(page, value);

	return span_is_nocase(text, "false") || span_ends(text, "/False");
}

static bool is_declared_paid(struct page *page)
{
	const char *name = "isAccessibleForFree";
	const struct item_value *part = page_topic_value(page, "hasPart");

	return is_false(page, page_topic_value(page, name)) ||
	       is_false(page, item_get(item_of(page, part), name)) ||
	       span_is_nocase(page_raw_meta(page, "article:content_tier"),
			      "locked");
}

static bool is_declared_longer(struct page *page, size_t size)
{
	uint64_t words;

	return span_read_number(page_topic_text(page, "wordCount"), 10,
				&words) &&
	       words > size / WORD_SIZE_LEAST;
}

/* An offer may be worded as one, or be in a box that is named as one. */
static bool is_offer(const struct body *body, size_t index, size_t opening)
{
	const struct body_work *work = body->work;
	const struct body_detail *detail = detail_at(body, index);
	uint32_t story = detail_at(body, opening)->holder;
	role_set pleas = TEXT_ROLE(APPEAL) | TEXT_ROLE(LOGIN);

	if (body->blocks.items[index].flags & BLOCK_HIDDEN)
		return false;
	if (detail->text_roles & TEXT_ROLE(PAYWALL) &&
	    detail->text_roles & pleas)
		return true;
	for (uint32_t box = detail->holder;
	     !block_is_kept(body, index) && !box_contains(work, box, story);
	     box = box_at(work, box)->parent)
		if (choice_story_roles(work, box) & STORY_ROLE(PAYWALL))
			return true;
	return false;
}

bool paywall_cuts_story(const struct body *body)
{
	struct page *page = body->work->page;
	size_t size = body_kept_size(body), first = 0,
	       last = body->blocks.count;
	bool has_offer = false;

	if (!size || size > LONG_OPENING_SIZE)
		return false;
	while (!block_is_kept(body, first))
		first++;
	while (!block_is_kept(body, last))
		last--;
	for (size_t i = last;
	     i < MINIMUM(last + OFFER_REACH, body->blocks.count); i++)
		has_offer |= is_offer(body, i, first);
	bool is_paid = is_declared_paid(page);
	bool breaks_off = detail_at(body, last)->ending == MARK_ELLIPSIS ||
			  is_declared_longer(page, size);

	if (!is_paid && !has_offer)
		return false;
	return size < OPENING_SIZE || breaks_off || (is_paid && has_offer);
}
