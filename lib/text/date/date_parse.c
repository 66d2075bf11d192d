/* One date from a text or from a value. */
#include "text/date/date_scan.h"

#include "core/utf8.h"

/* In Thai and Persian, what looks like ISO 8601 may count other years. */
static bool read_gregorian(span text, struct date *date)
{
	return date_parse_iso(text, date) && date->year >= 1500 &&
	       date->year < 2400;
}

static int rank_of(const struct date_match *match)
{
	if (!match->date.precision)
		return 0;
	return 1 + 8 * (match->role != DATE_ROLE_UNRELATED) +
	       8 * (match->role == DATE_ROLE_PUBLISHED) +
	       4 * (match->date.precision >= DATE_DAY) + 2 * match->set_off +
	       !match->from_now;
}

void date_find_in_text(span text, const struct date_locale *locale,
		       struct date now, struct text_dates *found)
{
	struct date_scanner scanner;
	struct date_match match;
	*found = (struct text_dates){
		.published = {.text = text, .set_off = true}};
	if (text.size > 8 && read_gregorian(text, &found->published.date) &&
	    found->published.date.precision >= DATE_DAY)
		return;
	found->published = (struct date_match){0};
	date_scan_start(&scanner, text, locale, now);
	while (date_scan_next(&scanner, &match)) {
		struct date_match *best = match.role == DATE_ROLE_MODIFIED
						  ? &found->modified
						  : &found->published;

		if (match.fault && !found->faulty.fault)
			found->faulty = match;
		else if (!match.fault && rank_of(&match) > rank_of(best))
			*best = match;
	}
}

/* Seconds or milliseconds since 1970, from 1973 to 2100: @1700000000.5 too. */
static bool read_unix_time(span text, struct date *date)
{
	if (span_starts(text, "/Date(") && span_ends(text, ")/"))
		text = span_between(text.data + 6, span_end(text) - 2);
	text = span_skip(text, span_starts(text, "@"));
	span whole = span_cut(&text, '.');
	if (whole.size < 9 || whole.size > 13 || text.size > 9)
		return false;
	int64_t number = 0;
	for (size_t i = 0; i < whole.size + !!text.data + text.size; i++) {
		if (i != whole.size && !ascii_is_digit(whole.data[i]))
			return false;
		if (i < whole.size)
			number = number * 10 + whole.data[i] - '0';
	}
	*date = date_from_unix(whole.size > 11 ? number / 1000 : number, 0);
	return date->year >= 1973 && date->year < 2100;
}

bool date_read_value(span text, const struct date_locale *locale,
		     struct date now, struct date_match *match)
{
	text = span_trim(text);
	*match = (struct date_match){
		.text = text, .set_off = true, .alone = true};
	if (read_gregorian(text, &match->date) ||
	    read_unix_time(text, &match->date))
		return true;
	struct text_dates found;
	struct date_locale expecting = *locale;
	expecting.expects_date = true;
	date_find_in_text(text, &expecting, now, &found);
	*match = found.published.date.precision  ? found.published
		 : found.modified.date.precision ? found.modified
						 : found.faulty;
	return match->date.precision;
}

bool date_parse(span text, const struct date_context *context,
		struct date *date)
{
	if (read_gregorian(text, date))
		return true;
	const struct date_context nothing = {0};
	context = context ? context : &nothing;
	struct date_locale locale = date_locale_of(context);
	struct date_match match;
	bool read = date_read_value(text, &locale, context->now, &match) &&
		    !match.fault;
	*date = read ? match.date : (struct date){0};
	return read;
}

static const char *fault_text(enum date_fault fault)
{
	switch (fault) {
	case DATE_IMPOSSIBLE:
		return "is not a day of the calendar";
	case DATE_ORDER_UNSETTLED:
		return "may have the day or the month first, and no language, "
		       "region or domain settles which";
	case DATE_MONTH_UNSETTLED:
		return "names different months in different languages";
	default:
		return "is not a date in any known form";
	}
}

void date_explain_fault(const struct date_match *match, struct buffer *out)
{
	buffer_printf(out, "\"%.*s\" %s",
		      SPAN_FORMAT(utf8_head(match->text, 80)),
		      fault_text(match->fault));
}
