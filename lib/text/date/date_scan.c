/* Tries the forms at each token, and reads the words around what matches. */
#include "text/date/date_scan.h"

#include "core/memory.h"
#include "core/utf8.h"
#include "text/date/date_resolve.h"
#include "text/date/likely.h"

#define LOOK_BEHIND 16
/* A form, another that starts inside it, and then a time and a label. */
#define LOOK_AHEAD (2 * FORM_TOKEN_LIMIT)

#define LABEL_KINDS (KIND(PUBLISHED) | KIND(MODIFIED) | KIND(UNRELATED))
/* Words that belong with a date without adding to it. */
#define ESCORT_KINDS                                                           \
	(KIND(FILLER) | KIND(WEEKDAY) | KIND(AT) | KIND(YEAR_MARK) |           \
	 KIND(DAY_MARK) | KIND(ZONE) | KIND(DAYS_AGO))

void date_scan_start(struct date_scanner *scanner, span text,
		     const struct date_locale *locale, struct date now)
{
	scanner->rest = text.data ? text : span_of("");
	scanner->locale = locale;
	scanner->now = now;
	scanner->tokens[0] = (struct date_token){0};
	scanner->position = scanner->count = scanner->taken = 1;
}

/* Separates what scraping has joined: "2025-03-0414:30", "4, 20259:05". */
static void split_off_hour(struct date_token *token, span *rest)
{
	int hour_digits = token->digits == 5 ? 1 : 2;
	if (token->digits > 6 || token->digits != token->text.size ||
	    !span_starts(*rest, ":") ||
	    (token->digits == 4 &&
	     (token->spaced || !token_is_among(token - 1, ".-") ||
	      !token[-2].digits)))
		return;
	token->digits -= hour_digits;
	token->text.size -= hour_digits;
	token->value /= hour_digits == 1 ? 10 : 100;
	*rest = span_between(span_end(token->text), span_end(*rest));
}

/* Keeps tokens[0] an edge, and two more edges after the last token. */
static void fill_window(struct date_scanner *scanner)
{
	struct date_token *tokens = scanner->tokens;
	if (!scanner->rest.data ||
	    scanner->position + LOOK_AHEAD < scanner->count)
		return;
	if (scanner->position > LOOK_BEHIND) {
		size_t shift = scanner->position - LOOK_BEHIND;
		scanner->count -= shift;
		memmove(tokens + 1, tokens + 1 + shift,
			(scanner->count - 1) * sizeof *tokens);
		scanner->position -= shift;
		scanner->taken -= MINIMUM(shift, scanner->taken - 1);
	}
	while (scanner->rest.data && scanner->count < SCAN_WINDOW) {
		token_read(&scanner->rest, &tokens[scanner->count]);
		if (tokens[scanner->count].digits >= 4)
			split_off_hour(&tokens[scanner->count], &scanner->rest);
		if (tokens[scanner->count].type == TOKEN_EDGE)
			scanner->rest = NO_SPAN;
		else
			scanner->count++;
	}
	tokens[scanner->count] = tokens[scanner->count + 1] =
		(struct date_token){0};
}

static bool joins_time(const struct date_token *token)
{
	return token->kinds & (ESCORT_KINDS & ~KIND(DAYS_AGO)) ||
	       token_is_among(token, ",.-|*/@()[]':_;");
}

static bool is_likely_time(const struct form *form,
			   const struct time_parts *time,
			   const struct date_locale *locale)
{
	if (!time->doubtful)
		return true;
	if (time->has_second && token_is_sign(time->start - 1, '-'))
		return false; /* 12.03.25 - 14.03.25 */
	return !(form->flags & (FORM_TIMED | FORM_ALONE)) &&
	       (time->start->digits == 2 ||
		locale->language & ~locale->english);
}

static bool find_time_after(const struct date_token *at,
			    struct time_parts *time)
{
	for (const struct date_token *end = at + 8; at < end; at++) {
		if (form_match_time(at, time))
			return true;
		if (!joins_time(at))
			break;
	}
	return false;
}

static bool find_time_before(const struct date_token *first,
			     const struct date_token *date,
			     struct time_parts *time)
{
	const struct date_token *joined = date;
	while (joined > first && joins_time(joined - 1))
		joined--;
	for (const struct date_token *at = joined - MINIMUM(joined - first, 10);
	     at < joined; at++)
		if (form_match_time(at, time) && time->end >= joined &&
		    time->end <= date)
			return true;
	return false;
}

static void attach_time(const struct date_token *first, const struct form *form,
			const struct date_locale *locale,
			struct form_parts *parts)
{
	struct time_parts time;
	if (parts->time.start ||
	    !((find_time_after(parts->end, &time) &&
	       is_likely_time(form, &time, locale)) ||
	      (find_time_before(first, parts->start, &time) &&
	       is_likely_time(form, &time, locale))))
		return;
	/* A zone may also come first: 北京时间3月4日10:00, 3月4日 UTC 10:00. */
	const struct date_token *before = parts->start - 1;
	if (before < first || before->text.size <= 7 ||
	    !(before->kinds & KIND(ZONE)))
		before = time.start > parts->end ? time.start - 1 : NULL;
	if (!time.zone && !time.has_offset && before &&
	    before->kinds & KIND(ZONE) && !(before->kinds & KIND(FILLER)) &&
	    !(*before->text.data >= 'a' && *before->text.data <= 'z'))
		time.zone = before;
	parts->time = time;
}

static enum date_role role_of(const struct date_token *label)
{
	return label->kinds & KIND(MODIFIED)    ? DATE_ROLE_MODIFIED
	       : label->kinds & KIND(PUBLISHED) ? DATE_ROLE_PUBLISHED
	       : label->kinds & KIND(UNRELATED) ? DATE_ROLE_UNRELATED
						: DATE_ROLE_NONE;
}

static bool is_escort(const struct date_token *token)
{
	return token->kinds & ESCORT_KINDS && !(token->kinds & LABEL_KINDS);
}

/* "When" and "said" are as likely the last words of a headline. */
static bool reaches_over_name(const struct date_token *label)
{
	return role_of(label) != DATE_ROLE_UNRELATED ||
	       label[1].kinds & KIND(BYLINE);
}

/* A label counts across a name only after "by": "Posted by Ann Lee on". */
static void look_before(const struct date_token *first,
			const struct date_token *start,
			struct date_match *match)
{
	const struct date_token *at = start - 1;
	int others = 0;
	for (; at >= first && is_escort(at); at--)
		match->weekday |=
			at->kinds & KIND(WEEKDAY) && at->text.size > 2;
	match->set_off =
		at < first || at->type == TOKEN_SIGN || at->kinds & LABEL_KINDS;
	/* The end of a range, as in "23.-26.8.2017", dates an event. */
	if (at > first + 1 && at == start - 1 && token_is_sign(at, '-') &&
	    token_is_sign(at - 1, '.') && at[-2].digits && at[-2].digits <= 2 &&
	    !at->spaced)
		match->set_off = false;
	for (; at >= first; at--) {
		if (at->kinds & LABEL_KINDS && !match->role &&
		    (!others || (match->byline && reaches_over_name(at)))) {
			match->role = role_of(at);
			/* "Update time:", "Updated date:" */
			if (at[-1].kinds & KIND(MODIFIED) && at > first)
				match->role = DATE_ROLE_MODIFIED;
		} else if (at->kinds & KIND(BYLINE) && others <= 5) {
			match->byline = true;
			others++;
		} else if (is_escort(at)) {
			match->weekday |= !others &&
					  at->kinds & KIND(WEEKDAY) &&
					  at->text.size > 2;
		} else {
			others += at->type != TOKEN_SIGN;
		}
	}
	match->alone = !others && at->type == TOKEN_EDGE;
}

static void look_after(const struct date_token *end, struct date_match *match)
{
	const struct date_token *at = end, *limit = end + 8;
	bool separated = false;
	for (; at < limit && (is_escort(at) || at->type == TOKEN_SIGN); at++) {
		match->weekday |=
			at->kinds & KIND(WEEKDAY) && at->text.size > 2;
		separated |= at->type == TOKEN_SIGN &&
			     !token_is_among(at, ",.'") &&
			     (at->spaced || !token_is_sign(at, '-'));
	}
	separated |= at->digits && at[1].kinds & KIND(TALLY);
	match->byline |= (at->kinds & KIND(BYLINE)) != 0;
	match->set_off &= separated || at->type == TOKEN_EDGE ||
			  at->kinds & (LABEL_KINDS | KIND(BYLINE));
	/* A label may also come last: "3月4日 更新". */
	if (at->kinds & LABEL_KINDS && !match->role &&
	    (at[1].type == TOKEN_EDGE || token_is_among(at + 1, ")*|")))
		match->role = role_of(at++);
	match->alone &= at->type == TOKEN_EDGE;
}

/* With no language declared, the words around a date may tell one. */
static void infer_language(const struct date_token *first,
			   const struct date_token *end,
			   struct date_locale *locale)
{
	const uint64_t kinds = LABEL_KINDS | KIND(MONTH) | KIND(PERSIAN_MONTH) |
			       KIND(WEEKDAY) | KIND(AT) | KIND(PERIOD_BEFORE) |
			       KIND(YEAR_MARK) | KIND(HOUR_MARK) | KIND(BYLINE);
	language_set languages = ALL_LANGUAGES;
	for (const struct date_token *at = first;
	     at < end + 3 && at->type != TOKEN_EDGE; at++) {
		language_set own = token_languages(at, kinds);
		if (own & languages &&
		    !(at->kinds & (KIND(MONTH_MARK) | KIND(DAY_MARK))) &&
		    (at->text.size > 3 || *at->text.data & 0x80))
			languages &= own;
	}
	if (languages & locale->english ||
	    languages & date_locale_language(locale))
		return;
	locale->declared = true;
	if (!(languages & (languages - 1)) ||
	    date_language_first(languages)->order == ORDER_YEAR_FIRST)
		locale->language = languages & date_language_set("zh")
					   ? date_language_set("zh")
					   : languages & -languages;
}

/* In "4 March 11 am" and "Top 10 March 4, 2025", a number has a better use. */
static bool gives_way(const struct form_parts *weak)
{
	struct time_parts time;
	if (weak->year && weak->year->digits == 2 &&
	    (weak->year[1].kinds & KIND(TALLY) ||
	     form_match_time(weak->year, &time)))
		return true;
	for (const struct date_token *at = weak->start + 1; at < weak->end;
	     at++)
		if (form_match_strong(at))
			return true;
	return false;
}

/* The weekday, from 1 for Monday, that stands beside a date; or 0. */
static int weekday_beside(const struct date_token *first,
			  const struct date_token *start,
			  const struct date_token *end,
			  const struct date_locale *locale)
{
	language_set own = date_locale_language(locale);
	for (const struct date_token *at = start - MINIMUM(start - first, 3);
	     at < end + 3 && (at < end || at->type != TOKEN_EDGE); at++) {
		/* Accents are ignored, but Vietnamese "Thứ" is no Thursday. */
		bool is_ascii = utf8_count(at->text) == at->text.size;
		language_set likely = own | (is_ascii ? locale->english : 0);
		if (at->kinds & KIND(WEEKDAY) &&
		    token_languages(at, KIND(WEEKDAY)) & likely)
			return token_meaning(at, WORD_WEEKDAY, likely, NULL)
				->value;
	}
	return 0;
}

static bool falls_on(struct date date, int weekday)
{
	/* 1970 began on a Thursday. */
	return weekday && (date_day_number(date) + 4 - weekday) % 7 == 0;
}

/* "Tue, 02/03/2026" can be read in only one way. */
static void settle_by_weekday(struct date_match *match, int weekday)
{
	bool as_read = falls_on(match->date, weekday);
	if (as_read == falls_on(match->swapped, weekday))
		return;
	if (!as_read) {
		match->date = match->swapped;
		match->month_first = !match->month_first;
	}
	match->swapped = (struct date){0};
	match->fault = DATE_FINE;
	match->shown = match->month_first ? MONTH_FIRST : MONTH_SECOND;
}

/* Returns the token after the date and its time, or NULL. */
static const struct date_token *try_form(const struct date_scanner *scanner,
					 const struct form *form,
					 struct date_match *match)
{
	struct form_parts parts;
	if (!form_match(form, &scanner->tokens[scanner->position], &parts) ||
	    (form->flags & FORM_WEAK && gives_way(&parts)))
		return NULL;
	size_t behind =
		MINIMUM(scanner->position - scanner->taken, LOOK_BEHIND - 2);
	const struct date_token *first = parts.start - behind;
	struct date_locale locale = *scanner->locale;
	attach_time(first, form, &locale, &parts);
	const struct date_token *start = parts.start, *end = parts.end;
	if (parts.time.start) {
		start = MINIMUM(start, parts.time.start);
		end = MAXIMUM(end, parts.time.end);
	}
	if (!locale.declared)
		infer_language(first, end, &locale);
	*match = (struct date_match){
		.text = span_between(start->text.data, span_end(end[-1].text)),
		.relative = form->flags & FORM_RELATIVE,
		.terse = form->flags & FORM_TERSE,
	};
	look_before(first, start, match);
	look_after(end, match);
	match->set_off |= locale.expects_date;
	if (!date_is_likely(form, &parts, &locale, match) ||
	    !date_resolve(form, &parts, &locale, scanner->now, match))
		return NULL;
	if (match->swapped.precision && !match->from_now)
		settle_by_weekday(match,
				  weekday_beside(first, start, end, &locale));
	/* In a sentence, "250 years ago" is history. */
	return match->date.precision != DATE_YEAR || match->set_off ||
			       match->role || match->byline
		       ? end
		       : NULL;
}

/* "Monday" or "today" before a date is part of that date. */
static bool heralds_date(const struct date_scanner *scanner,
			 const struct form *form)
{
	const struct date_token *at = &scanner->tokens[scanner->position];
	if (!(form->flags & FORM_RELATIVE) || !(form->flags & FORM_WEAK) ||
	    form->flags & FORM_TERSE || !(at->kinds >> *form->elements & 1))
		return false;
	struct time_parts time;
	for (const struct date_token *end = ++at + 4; at < end; at++) {
		if (form_match_strong(at))
			return true;
		if (form_match_time(at, &time))
			end = (at = time.end - 1) + 3;
		else if (!joins_time(at))
			break;
		if (at > &scanner->tokens[scanner->position + 16])
			break;
	}
	return false;
}

bool date_scan_next(struct date_scanner *scanner, struct date_match *match)
{
	for (;; scanner->position++) {
		fill_window(scanner);
		const struct date_token *token =
			&scanner->tokens[scanner->position];
		if (token->type == TOKEN_EDGE)
			return false;
		if (!form_may_start(token))
			continue;
		struct form_outlook outlook = form_outlook_at(token);
		for (const struct form *form = date_forms; form->openers;
		     form++) {
			if (!form_is_possible(form, outlook))
				continue;
			if (form->flags & FORM_TERSE &&
			    !scanner->locale->expects_date)
				break;
			const struct date_token *end =
				heralds_date(scanner, form)
					? NULL
					: try_form(scanner, form, match);
			if (end) {
				scanner->position = end - scanner->tokens;
				scanner->taken = scanner->position;
				return true;
			}
		}
	}
}
