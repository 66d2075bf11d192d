/* Gathers a page's mentions of dates, and settles what each one means. */
#include "extract/published/date_search.h"

#include <stdlib.h>

#include "page/meta_tags.h"

static bool has_come(const struct date_search *search, struct date date)
{
	return !search->now.precision ||
	       date_day_number(date) <=
		       date_day_number(search->now) + DAYS_AHEAD;
}

/* Empty fields come out as the first day of 1970, or of some earlier era. */
static bool is_day(struct date date)
{
	return date.precision >= DATE_DAY && date.year > 1900 &&
	       llabs(date_day_number(date)) > 1;
}

static bool is_usable(const struct date_search *search, struct date date)
{
	return is_day(date) && has_come(search, date);
}

static void swap_order(struct date_match *match)
{
	struct date date = match->date;
	match->date = match->swapped;
	match->swapped = date;
}

struct mention *date_search_add(struct date_search *search,
				enum mention_source source,
				const struct date_match *match)
{
	if (search->count == MENTION_LIMIT)
		return NULL;
	struct mention *mention = &search->mentions[search->count];
	*mention = (struct mention){*match, source};
	bool stated = source <= MENTION_META && !match->swapped.precision;
	if (!(stated ? is_day(match->date) : is_usable(search, match->date))) {
		if (!is_usable(search, match->swapped)) {
			search->has_future_date |= is_day(match->date);
			return NULL;
		}
		mention->match.date = match->swapped;
		mention->match.swapped = (struct date){0};
		mention->match.fault = DATE_FINE;
	}
	search->shown_orders[match->shown]++;
	search->count++;
	return mention;
}

struct mention *date_search_add_value(struct date_search *search,
				      enum mention_source source, span name,
				      span value)
{
	struct date_match match;
	if (!date_read_value(value, &search->locale, search->now, &match) ||
	    match.terse ||
	    (match.from_now && (source != MENTION_ATTRIBUTE || !match.alone)))
		return NULL;
	match.role = date_search_role_of_name(name);
	struct mention *mention = date_search_add(search, source, &match);
	if (mention)
		mention->name = name;
	return mention;
}

static bool is_vouched_for(const struct date_search *search, struct date date)
{
	struct date folder = search->address.date;
	if (folder.year == date.year && folder.month == date.month)
		return true;
	int64_t day = date_day_number(date);
	for (size_t i = 0; i < search->count; i++) {
		const struct date_match *other = &search->mentions[i].match;
		if (!other->swapped.precision && !other->from_now &&
		    llabs(date_day_number(other->date) - day) <= 1)
			return true;
	}
	return false;
}

/* The page's other dates know better than its declared language. */
static void settle_order(const struct date_search *search,
			 struct date_match *match)
{
	bool as_read = is_vouched_for(search, match->date);
	int month_first = search->shown_orders[MONTH_FIRST];
	int month_second = search->shown_orders[MONTH_SECOND];
	if (as_read != is_vouched_for(search, match->swapped)) {
		if (!as_read)
			swap_order(match);
	} else if (!month_first != !month_second) {
		if (match->month_first != (month_first > 0))
			swap_order(match);
	} else {
		return;
	}
	if (is_usable(search, match->date))
		match->fault = DATE_FINE;
	else
		swap_order(match);
}

/* "March 4" on a page in the folder 2019/03. */
static void settle_year(const struct date_search *search,
			struct date_match *match)
{
	struct date folder = search->address.date;
	if (match->relative || folder.month != match->date.month ||
	    !date_of_day(folder.year, folder.month, match->date.day).precision)
		return;
	match->date.year = folder.year;
	match->from_now = false;
}

/* An attribute and the text that it goes with are one thing to a reader. */
static void share_labels(struct date_search *search, struct mention *attribute)
{
	const struct document *document = &search->page->document;
	for (size_t i = 0; i < search->count; i++) {
		struct mention *text = &search->mentions[i];
		if (text->source != MENTION_TEXT ||
		    !html_contains(document, attribute->node, text->node) ||
		    text->leaf - attribute->leaf > 2)
			continue;
		if (text->match.role && !attribute->match.role)
			attribute->match.role = text->match.role;
		else if (!text->match.role)
			text->match.role = attribute->match.role;
		attribute->match.byline = text->match.byline;
		/* A script has put the text in some reader's zone. */
		if (attribute->match.date.offset &&
		    llabs(date_day_number(text->match.date) -
			  date_day_number(attribute->match.date)) == 1)
			text->match.date = attribute->match.date;
		return;
	}
}

/* The zone in which `local` is the moment `universal`, if there is one. */
static bool find_offset(struct date universal, struct date local, int *offset)
{
	if (local.precision < DATE_MINUTE)
		return false;
	int64_t minutes = date_to_unix(local) / 60 + local.offset -
			  date_to_unix(universal) / 60;
	*offset = (int)minutes;
	return local.zoned ? minutes == local.offset
			   : minutes % 30 == 0 && minutes >= -10 * 60L &&
				     minutes <= 13 * 60L;
}

static struct date in_zone(struct date date, int offset)
{
	return date_truncate(date_from_unix(date_to_unix(date), offset),
			     date.precision);
}

static bool is_day_of_address(const struct date_search *search,
			      struct date date)
{
	return search->address.date.precision == DATE_DAY &&
	       date_day_number(search->address.date) == date_day_number(date);
}

/*
 * Metadata is often in UTC, which may be on another day than the site was. The
 * site's zone shows in the same moment written another way, or in another time
 * whose zone leads to the day in the URL.
 */
static void settle_zone(const struct date_search *search,
			struct mention *mention)
{
	struct date *date = &mention->match.date;
	bool universal =
		date->zoned ? !date->offset : mention->source <= MENTION_META;
	if ((!date->hour && !date->minute && !date->second) ||
	    (!universal && !date->zoned))
		return;
	for (size_t i = 0; i < search->count; i++) {
		struct date local = search->mentions[i].match.date;
		int offset;
		if (local.day != date->day &&
		    (universal || is_day_of_address(search, local)) &&
		    find_offset(*date, local, &offset)) {
			*date = in_zone(*date, offset);
			return;
		}
		if (date->zoned && universal && local.offset &&
		    !is_day_of_address(search, *date) &&
		    is_day_of_address(search, in_zone(*date, local.offset))) {
			*date = in_zone(*date, local.offset);
			return;
		}
	}
}

static void settle(struct date_search *search)
{
	struct mention *end = search->mentions + search->count;
	for (struct mention *mention = search->mentions; mention < end;
	     mention++) {
		if (mention->match.swapped.precision)
			settle_order(search, &mention->match);
		if (mention->match.from_now)
			settle_year(search, &mention->match);
		settle_zone(search, mention);
		if (mention->source == MENTION_ATTRIBUTE)
			share_labels(search, mention);
		if (mention->node)
			date_search_place(search, mention);
		mention->day = (int32_t)date_day_number(mention->match.date);
	}
}

/* A date that counts from now is only as good as `now`: others come first. */
static void drop_doubtful(struct date_search *search)
{
	struct mention *end = search->mentions + search->count;

	bool near_is_dated = search->declares;
	for (struct mention *at = search->mentions; at < end; at++)
		near_is_dated |= !at->match.from_now && at->match.set_off &&
				 date_search_is_near(search, at);
	search->count = 0;
	for (struct mention *at = search->mentions; at < end; at++) {
		if (at->match.fault && !search->faulty.fault)
			search->faulty = at->match;
		if (!at->match.fault && !(at->match.from_now && near_is_dated))
			search->mentions[search->count++] = *at;
	}
}

/* Whether the metadata has the day and time, and the URL no other day. */
static bool is_fully_declared(const struct date_search *search)
{
	for (size_t i = 0; search->declares && i < search->count; i++) {
		const struct date_match *match = &search->mentions[i].match;
		if (match->role == DATE_ROLE_PUBLISHED &&
		    match->date.precision > DATE_DAY)
			return search->address.date.precision < DATE_DAY ||
			       is_day_of_address(search, match->date);
	}
	return false;
}

static void begin(struct date_search *search, struct page *page,
		  const struct date_context *given)
{
	struct date_context context = given ? *given : (struct date_context){0};
	if (!context.language.size)
		context.language = page_language(page);
	if (!context.url.size)
		context.url = page_own_url(page);
	memset(search, 0, offsetof(struct date_search, mentions));
	search->page = page;
	search->url = context.url;
	search->locale = date_locale_of(&context);
	search->now = context.now;
	search->leaves.count = 0;
}

void date_search_part(struct date_search *search, struct page *page,
		      node_id first, node_id end,
		      const struct date_context *context)
{
	begin(search, page, context);
	search->first = first;
	search->end = end;
	date_search_shown(search);
	settle(search);
	drop_doubtful(search);
}

void date_search_page(struct date_search *search, struct page *page,
		      node_id headline, const struct date_context *context)
{
	begin(search, page, context);
	search->headline = headline;
	date_search_declared(search);
	if (!search->declares)
		date_search_scripts(search);
	search->brief = is_fully_declared(search);
	date_search_shown(search);
	settle(search);
	drop_doubtful(search);
	date_search_mark_eligible(search);
}
