/* The firm rules: which mentions the model may choose as the publication. */
#include "extract/published/date_search.h"

#include <stdlib.h>

#include "page/teasers.h"

/* In bytes of text. */
#define SUMMARY_SIZE 400
#define SENTENCE_SIZE 40

#define LIST_SIZE 4
#define FIRST_WEB_YEAR 1995
/* A story may get its URL while it is still a draft. */
#define DRAFT_DAYS 31

static bool states_publication(const struct mention *mention)
{
	return mention->source <= MENTION_META &&
	       mention->match.role == DATE_ROLE_PUBLISHED;
}

/*
 * Metadata gives way only to a date that is shown as the publication, or to an
 * earlier one: moving a site to new software often dates all its pages anew.
 */
static bool may_overrule(const struct mention *mention, int32_t stated)
{
	if (!mention->match.set_off || abs(mention->day - stated) <= 1)
		return false;
	return mention->match.role == DATE_ROLE_PUBLISHED
		       ? mention->node || mention->day < stated
		       : !mention->match.role && mention->day < stated;
}

/*
 * A change stands for the publication only where it is shown as the story's
 * date, and no publication is: not in a footer, and not in metadata alone.
 */
static bool may_stand_in(const struct date_search *search,
			 const struct mention *change)
{
	bool shown = false;
	for (size_t i = 0; i < search->count; i++) {
		const struct mention *other = &search->mentions[i];
		if (other->match.role == DATE_ROLE_PUBLISHED &&
		    other->day < change->day &&
		    !(other->places & FOREIGN_PLACES) &&
		    date_search_is_near(search, other))
			return false;
		/* "3 May 2019 (last edited 5 May 2024)" */
		if (!other->match.role && other->day <= change->day &&
		    other->node && change->node && other->match.set_off &&
		    change->leaf - other->leaf <= 1)
			return false;
		shown |= other->day == change->day && other->node &&
			 (!(other->places & IN(FOOTER)) ||
			  llabs(date_search_offset(search, other)) <=
				  STORY_SIZE);
	}
	return shown;
}

static bool is_in_sentence(const struct date_search *search,
			   const struct mention *mention)
{
	const struct date_match *match = &mention->match;
	const struct date_leaf *leaf = &search->leaves.items[mention->leaf];
	return mention->source == MENTION_TEXT && !match->set_off &&
	       !match->role && !match->byline &&
	       match->date.precision == DATE_DAY &&
	       !(mention->places & (IN(DATE) | IN(BYLINE))) &&
	       leaf[1].offset - leaf->offset > SENTENCE_SIZE;
}

static bool is_listed(const struct date_search *search,
		      const struct mention *mention)
{
	for (size_t i = 0; i < search->count; i++)
		if (search->mentions[i].shape == mention->shape &&
		    search->mentions[i].day != mention->day)
			return true;
	return false;
}

static bool is_teaser(const struct date_search *search,
		      const struct mention *mention)
{
	uint32_t places = mention->places;
	if (search->headline && mention->node &&
	    llabs(date_search_offset(search, mention)) > STORY_SIZE &&
	    page_teaser_around(search->page, mention->node, search->headline))
		return true;
	if (places & IN(LINK_AWAY))
		return places & IN(ASIDE) ||
		       (places & IN(HEADING) &&
			!date_search_is_near(search, mention));
	return places & IN(ASIDE) && is_listed(search, mention);
}

static size_t count_alike(const struct date_search *search,
			  const struct mention *mention)
{
	size_t count = 0;
	for (size_t i = 0; i < search->count; i++)
		count += search->mentions[i].shape == mention->shape;
	return count;
}

/* A date that stands alone under the headline, or under a summary there. */
static bool is_byline(const struct date_search *search,
		      const struct mention *mention)
{
	return date_search_is_near(search, mention) &&
	       mention->leaf >= search->headline_leaf &&
	       mention->match.set_off &&
	       mention->match.role <= DATE_ROLE_PUBLISHED &&
	       !(mention->places & (FOREIGN_PLACES | IN(HIDDEN))) &&
	       date_search_offset(search, mention) <= SUMMARY_SIZE &&
	       !is_listed(search, mention) &&
	       count_alike(search, mention) < LIST_SIZE;
}

/* A sidebar, and the items of a list, yield to a byline. */
static bool yields_to_byline(const struct date_search *search,
			     const struct mention *mention)
{
	for (size_t i = 0; i < search->count; i++) {
		const struct mention *other = &search->mentions[i];
		if (is_byline(search, other))
			return mention->places & IN(ASIDE) ||
			       (other->leaf < mention->leaf &&
				count_alike(search, mention) >= LIST_SIZE);
	}
	return false;
}

/* A hidden text yields to a date that is in sight beside the headline. */
static bool is_overshown(const struct date_search *search,
			 const struct mention *mention)
{
	if (!(mention->places & IN(HIDDEN)) ||
	    html_tag(&search->page->document, mention->node) == TAG_META)
		return false;
	for (size_t i = 0; i < search->count; i++) {
		const struct mention *other = &search->mentions[i];
		if (other->day != mention->day && !other->match.from_now &&
		    other->match.set_off &&
		    other->match.role <= DATE_ROLE_PUBLISHED &&
		    !(other->places & (FOREIGN_PLACES | IN(HIDDEN))) &&
		    date_search_is_near(search, other))
			return true;
	}
	return false;
}

/* In a thread, a post that follows an older one does not date the page. */
static bool is_reply(const struct date_search *search,
		     const struct mention *mention)
{
	if (!(mention->places & IN(POST)))
		return false;
	for (const struct mention *at = search->mentions; at < mention; at++)
		if (at->shape == mention->shape &&
		    at->leaf >= search->headline_leaf &&
		    date_compare(at->match.date, mention->match.date) < 0)
			return count_alike(search, mention) >= LIST_SIZE;
	return false;
}

/* A date from before the web is mostly that of a birth or of a cited work. */
static bool is_history(const struct date_search *search,
		       const struct mention *mention)
{
	return mention->match.date.year < FIRST_WEB_YEAR &&
	       !mention->match.role && !is_byline(search, mention);
}

/* The day of an event yields to one that is labelled as the publication. */
static bool is_event(const struct date_search *search,
		     const struct mention *mention)
{
	for (size_t i = 0; mention->places & IN(EVENT) && i < search->count;
	     i++) {
		const struct mention *other = &search->mentions[i];
		if (other->source == MENTION_TEXT && other->match.set_off &&
		    other->match.role == DATE_ROLE_PUBLISHED &&
		    other->day < mention->day &&
		    !(other->places & (FOREIGN_PLACES | IN(EVENT))))
			return true;
	}
	return false;
}

/* Many sites show today's date in their masthead. */
static bool is_clock(const struct date_search *search,
		     const struct mention *mention)
{
	return mention->leaf < search->headline_leaf && !mention->match.role &&
	       !mention->match.from_now &&
	       llabs(mention->day - date_day_number(search->now)) <= 1 &&
	       (mention->places & IN(HEADER) ||
		!date_search_is_near(search, mention));
}

/* A forum's first post may be marked as a comment, but no story precedes it. */
static bool dates_something_else(const struct date_search *search,
				 const struct mention *mention)
{
	uint32_t places = mention->places;
	if (mention->match.role == DATE_ROLE_UNRELATED)
		return true;
	return mention->node &&
	       (places & IN(QUOTE) || is_history(search, mention) ||
		is_reply(search, mention) || is_in_sentence(search, mention) ||
		is_clock(search, mention) || is_overshown(search, mention) ||
		yields_to_byline(search, mention) ||
		is_teaser(search, mention) || is_event(search, mention) ||
		(places & IN(COMMENT) && search->headline &&
		 date_search_offset(search, mention) > STORY_SIZE));
}

/* Themes often show the last change in the place of the publication. */
static bool is_day_of_change(const struct date_search *search, int32_t day)
{
	for (size_t i = 0; i < search->count; i++) {
		const struct mention *mention = &search->mentions[i];
		if (mention->source <= MENTION_META &&
		    mention->match.role == DATE_ROLE_MODIFIED &&
		    mention->day == day)
			return true;
	}
	return false;
}

static bool is_eligible(const struct date_search *search,
			const struct mention *mention, int32_t stated)
{
	if (states_publication(mention))
		return true;
	if (dates_something_else(search, mention))
		return false;
	if (stated != INT32_MAX)
		return may_overrule(mention, stated) &&
		       (mention->day < stated ||
			!is_day_of_change(search, mention->day));
	return mention->match.role != DATE_ROLE_MODIFIED ||
	       may_stand_in(search, mention);
}

/*
 * Whether a byline or a permalink overrules the metadata, and no other shown
 * date near the headline bears the metadata out.
 */
static bool is_redated(const struct date_search *search, int32_t stated)
{
	bool earlier = false;
	for (size_t i = 0; i < search->count; i++) {
		const struct mention *at = &search->mentions[i];
		bool permalink =
			at->source == MENTION_ADDRESS && at->match.alone;
		if (!permalink &&
		    (at->source != MENTION_TEXT || !is_byline(search, at)))
			continue;
		if (abs(at->day - stated) <= 1)
			return false;
		earlier |= at->eligible &&
			   at->day < stated - (permalink ? DRAFT_DAYS : 0) &&
			   !(at->places & (IN(EVENT) | IN(HEADING)));
	}
	return earlier;
}

void date_search_mark_eligible(struct date_search *search)
{
	struct mention *end = search->mentions + search->count;
	int32_t stated = INT32_MAX;
	for (struct mention *at = search->mentions; at < end; at++)
		if (states_publication(at))
			stated = MINIMUM(stated, at->day);
	for (struct mention *at = search->mentions; at < end; at++)
		at->eligible = is_eligible(search, at, stated);
	if (stated != INT32_MAX && is_redated(search, stated))
		for (struct mention *at = search->mentions; at < end; at++)
			at->eligible &= at->day < stated;
}
