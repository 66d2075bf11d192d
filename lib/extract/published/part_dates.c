/* The date of a post, a row or another part of a page. */
#include "extract/published/date_search.h"
#include "extract/published/page_dates.h"
#include "web/html/text.h"

/* A part with so few bytes of text is there to give the date. */
#define VALUE_SIZE 60
#define VALUE_NODES 16

/* 0 for a date that is not the part's own. */
static int rank_of(const struct mention *mention)
{
	const struct date_match *match = &mention->match;
	bool is_marked =
		mention->places & (IN(DATE) | IN(TIME) | IN(PUBLISHED));
	bool is_of_profile = mention->places & IN(EVENT);
	if (mention->places & IN(QUOTE))
		return 0;
	/* As in "Ann wrote on 3 May at 14:02:". */
	if (!(is_marked || match->set_off || match->role || match->byline))
		return match->date.precision > DATE_DAY && !is_of_profile;
	/* "Replied" dates no story, but it dates a post; "Joined" does not. */
	if (match->role == DATE_ROLE_UNRELATED)
		return is_marked && !is_of_profile ? 3 : 0;
	if (match->role == DATE_ROLE_MODIFIED || is_of_profile)
		return 1;
	return is_marked || match->role || match->byline ||
			       match->date.precision > DATE_DAY
		       ? 4
		       : 2;
}

/* Attributes come first among the mentions, and tell more than their text. */
static const struct mention *choose(const struct date_search *search)
{
	const struct mention *best = NULL;
	int best_rank = 0;
	for (size_t i = 0; i < search->count; i++) {
		const struct mention *mention = &search->mentions[i];
		int rank = rank_of(mention);
		if (rank > best_rank || (best && rank == best_rank &&
					 mention->leaf + 1 < best->leaf)) {
			best = mention;
			best_rank = rank;
		}
	}
	return best;
}

/* As a value, it may also be a month, or a day that is still to come. */
static struct date read_as_value(const struct date_search *search, span text)
{
	struct date_match match;
	return text.size && text.size <= VALUE_SIZE &&
			       date_read_value(text, &search->locale,
					       search->now, &match) &&
			       !match.fault && match.set_off &&
			       match.role != DATE_ROLE_UNRELATED
		       ? match.date
		       : (struct date){0};
}

static struct date read_element(const struct date_search *search, node_id id)
{
	struct document *document = &search->page->document;
	struct date date =
		read_as_value(search, html_attribute(document, id, "datetime"));
	if (!date.precision)
		date = read_as_value(search,
				     html_attribute(document, id, "content"));
	return date;
}

struct date page_dates_of_part(struct page_dates *dates, struct page *page,
			       node_id first, node_id end,
			       const struct date_context *context)
{
	if (!dates->search)
		dates->search = xcalloc(1, sizeof *dates->search);
	struct date_search *search = dates->search;
	if (first >= end)
		return (struct date){0};
	date_search_part(search, page, first, end, context);
	bool is_one = html_end(&page->document, first) == end;
	struct date date =
		is_one ? read_element(search, first) : (struct date){0};
	if (date.precision)
		return date;
	const struct mention *best = choose(search);
	if (best)
		return best->match.date;
	if (is_one && end - first <= VALUE_NODES && search->leaves.count <= 3)
		date = read_as_value(search, html_text(&page->document, first));
	/* A bare number in a row is more often a price or a count. */
	return date.precision > DATE_YEAR ? date : (struct date){0};
}
