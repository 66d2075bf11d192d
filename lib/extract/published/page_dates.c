/* Chooses among a page's mentions, and says why. */
#include "extract/published/page_dates.h"

#include "extract/published/date_search.h"

/*
 * A page that declares no date gets one if the gate's log-odds, and this share
 * of the chooser's, reach the threshold.
 */
#define DATE_CHOICE_WEIGHT 0.4F
#define DATE_THRESHOLD (-1.3F)

/* Returns the first eligible mention, if all the others agree with it. */
static const struct mention *unopposed(const struct date_search *search)
{
	const struct mention *first = NULL;
	for (size_t i = 0; i < search->count; i++) {
		const struct mention *mention = &search->mentions[i];
		if (mention->eligible && first && mention->day != first->day)
			return NULL;
		if (mention->eligible && !first)
			first = mention;
	}
	return first;
}

/* Returns the likeliest mention, if the page seems to have a date at all. */
static const struct mention *score_mentions(struct date_search *search)
{
	float scores[MENTION_LIMIT];
	const struct mention *best = NULL;
	date_search_describe(search);
	model_score(&date_chooser_model, search->features, search->count,
		    scores);
	for (size_t i = 0; i < search->count; i++) {
		struct mention *mention = &search->mentions[i];
		mention->score = scores[i];
		if (mention->eligible &&
		    (!best || mention->score > best->score))
			best = mention;
	}
	search->likeliest = best;
	if (!best || search->declares)
		return best;
	model_score(&date_gate_model, search->features, search->count, scores);
	float evidence = scores[best - search->mentions] +
			 DATE_CHOICE_WEIGHT * best->score;
	return evidence >= DATE_THRESHOLD ? best : NULL;
}

/* Which of the mentions of one day to quote, with its time and zone. */
static int detail_of(const struct mention *mention)
{
	struct date date = mention->match.date;
	bool timed = date.precision > DATE_DAY;
	return 64 * timed + 32 * date.zoned + MENTION_SOURCE_COUNT -
	       (int)mention->source;
}

/* Of like times, the later ones are those of replies or a live report's parts.
 */
static bool is_better_quote(const struct mention *mention,
			    const struct mention *chosen)
{
	int lead = detail_of(mention) - detail_of(chosen);
	return lead > 0 ||
	       (!lead && mention->node && !(mention->places & FOREIGN_PLACES) &&
		date_compare(mention->match.date, chosen->match.date) < 0);
}

/* A comment from the same day must not lend the story its time. */
static bool is_companion(const struct date_search *search,
			 const struct mention *shown,
			 const struct mention *best)
{
	if (best->node && shown->leaf + 2 - best->leaf <= 4)
		return true;
	return !(shown->places & FOREIGN_PLACES) &&
	       (date_search_is_near(search, shown) ||
		shown->match.role == DATE_ROLE_PUBLISHED);
}

/* Toolbars and captions may lie between a headline and its byline. */
static bool is_in_far_byline(const struct date_search *search,
			     const struct mention *shown)
{
	enum { MOST_BETWEEN = 4 * STORY_SIZE };
	int64_t offset = date_search_offset(search, shown);
	return search->headline && offset >= 0 && offset <= MOST_BETWEEN &&
	       shown->places & (IN(DATE) | IN(BYLINE)) &&
	       !(shown->places & FOREIGN_PLACES);
}

static const struct mention *choose_published(struct date_search *search)
{
	const struct mention *best =
		search->declares ? unopposed(search) : NULL;
	const struct mention *chosen = NULL;
	if (!best)
		best = score_mentions(search);
	for (size_t i = 0; best && i < search->count; i++) {
		const struct mention *mention = &search->mentions[i];
		bool lacks_time =
			!chosen || chosen->match.date.precision <= DATE_DAY;
		if (mention->day != best->day ||
		    mention->match.role == DATE_ROLE_MODIFIED ||
		    (mention->node && mention != best &&
		     !is_companion(search, mention, best) &&
		     !(lacks_time && is_in_far_byline(search, mention))))
			continue;
		if (!chosen || is_better_quote(mention, chosen))
			chosen = mention;
	}
	return chosen ? chosen : best;
}

static const struct mention *choose_modified(const struct date_search *search)
{
	const struct mention *chosen = NULL, *published = search->published;
	for (size_t i = 0; i < search->count; i++) {
		const struct mention *mention = &search->mentions[i];
		if (mention->match.role != DATE_ROLE_MODIFIED ||
		    mention->source == MENTION_SCRIPT ||
		    mention->places & FOREIGN_PLACES ||
		    !mention->match.set_off ||
		    (published && mention->day < published->day - 1))
			continue;
		if (!chosen || (mention->day == chosen->day &&
				detail_of(mention) > detail_of(chosen)))
			chosen = mention;
	}
	return chosen;
}

void page_dates_find(struct page_dates *dates, struct page *page,
		     node_id headline, const struct date_context *context)
{
	if (!dates->search)
		dates->search = xcalloc(1, sizeof *dates->search);
	struct date_search *search = dates->search;
	date_search_page(search, page, headline, context);
	if (search->count) {
		search->published = choose_published(search);
		search->modified = choose_modified(search);
	}
	dates->published = dates->modified = (struct date){0};
	if (search->published)
		dates->published = search->published->match.date;
	else if (search->address.date.precision == DATE_MONTH)
		dates->published = search->address.date;
	if (search->modified)
		dates->modified = search->modified->match.date;
}

static void explain_mention(const struct date_search *search,
			    const struct mention *mention, struct buffer *out)
{
	static const char sources[MENTION_SOURCE_COUNT][16] = {
		"JSON-LD",     "<meta>",   "the attribute", "<meta>",
		"script data", "the text", "the URL"};
	buffer_add_string(out, sources[mention->source]);
	if (mention->name.size)
		buffer_printf(out, " %.*s",
			      SPAN_FORMAT(span_head(mention->name, 64)));
	if (mention->source == MENTION_TEXT)
		buffer_printf(out, " \"%.*s\"",
			      SPAN_FORMAT(mention->match.text));
	if (mention->node)
		buffer_printf(out, " in <%s>",
			      tag_name(html_tag(&search->page->document,
						mention->node)));
	if (date_search_is_near(search, mention))
		buffer_add_string(out, " near the headline");
}

void page_dates_explain_published(const struct page_dates *dates,
				  struct buffer *out)
{
	const struct date_search *search = dates->search;
	const struct mention *best = search->published;
	if (best) {
		int agreeing = 0;
		for (size_t i = 0; i < search->count; i++)
			agreeing += search->mentions[i].day == best->day;
		explain_mention(search, best, out);
		if (search->count > 1)
			buffer_printf(out,
				      " (%d of the page's %zu dates agree)",
				      agreeing, search->count);
	} else if (dates->published.precision) {
		buffer_add_string(out, "the URL");
	} else if (search->faulty.fault) {
		date_explain_fault(&search->faulty, out);
	} else if (search->likeliest) {
		buffer_add_string(out, "no date seems to be the page's own; "
				       "the likeliest is ");
		explain_mention(search, search->likeliest, out);
	} else if (search->count) {
		buffer_add_string(
			out,
			"the page dates only changes, comments, events or other pages");
	} else {
		buffer_add_string(out,
				  search->has_future_date
					  ? "the page's dates are in the future"
					  : "the page holds no date");
	}
}

void page_dates_explain_modified(const struct page_dates *dates,
				 struct buffer *out)
{
	if (dates->search->modified)
		explain_mention(dates->search, dates->search->modified, out);
}

void page_dates_free(struct page_dates *dates)
{
	if (dates->search) {
		vector_free(&dates->search->leaves);
		buffer_free(&dates->search->passage);
	}
	free(dates->search);
	*dates = (struct page_dates){0};
}
