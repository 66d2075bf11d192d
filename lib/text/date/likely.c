#include "text/date/likely.h"

/* "AB2024-10-12", or a telephone's "(495) 12-03-24". */
static bool follows_code(const struct form_parts *parts)
{
	const struct date_token *before = parts->start - 1;
	if (token_is_sign(before, ')'))
		return parts->separator == '-' && !parts->time.start &&
		       parts->year && parts->year->digits == 2 &&
		       before[-1].digits == 3;
	return !parts->start->spaced && before->type == TOKEN_WORD &&
	       !before->kinds && ascii_is_upper(span_end(before->text)[-1]);
}

/* Whether the digits are only part of a longer number, a code or a price. */
static bool is_fragment(const struct form *form, const struct form_parts *parts)
{
	const struct date_token *start = parts->start, *end = parts->end;
	const char joints[] = {':', parts->separator, 0};
	const char *own = !(form->flags & (FORM_RELATIVE | FORM_WEAK)) ? joints
			  : parts->separator == '-'                    ? ":.,/-"
								       : ":.,/";
	/* Korean's "ago" also starts many other words. */
	if (end[-1].kinds & KIND(AGO_AFTER) && end->type == TOKEN_WORD &&
	    !end->spaced && !end->kinds &&
	    parts->languages == date_language_set("ko"))
		return true;
	if (start->digits && !start->spaced && start[-1].type == TOKEN_SIGN &&
	    ((token_is_among(start - 1, own) && start[-2].digits &&
	      !start[-1].spaced) ||
	     token_is_among(start - 1, "$#+")))
		return true;
	bool timed = parts->time.start && parts->time.start <= end + 1 &&
		     parts->time.end > end &&
		     !(parts->time.doubtful && token_runs_on(end, "."));
	if (end[-1].digits && !timed &&
	    (token_runs_on(end, own) || token_is_unit(end) ||
	     (end[-1].digits < 4 && token_runs_on(end, ".,") &&
	      !(form->flags & FORM_NUMERIC))))
		return true;
	return form->flags & FORM_NUMERIC && follows_code(parts);
}

static bool is_called_no_date(const struct form_parts *parts,
			      const struct date_locale *locale)
{
	const struct date_token *at = parts->start - 1;
	for (int i = 0; i < 6 && (at->type == TOKEN_SIGN || at->digits); i++)
		at--;
	language_set languages = token_languages(at, KIND(NOT_DATE));
	if (at->text.size == 1) /* "v" is also a Czech word */
		return languages &&
		       (!at[1].spaced || at[1].type == TOKEN_SIGN ||
			languages & locale->language);
	return languages;
}

/* In English, "Ubuntu 22.04.10 LTS" and "iOS 17.4.1 released". */
static bool is_like_version(const struct form_parts *parts,
			    const struct date_locale *locale,
			    const struct date_match *match)
{
	const struct date_token *before = parts->start - 1;
	return parts->separator == '.' && parts->year &&
	       parts->year->digits < 4 && *parts->start->text.data != '0' &&
	       !(locale->language & ~locale->english) && !match->byline &&
	       before->type == TOKEN_WORD &&
	       !(before->kinds & (KIND(PUBLISHED) | KIND(MODIFIED) |
				  KIND(WEEKDAY) | KIND(FILLER))) &&
	       parts->end->type == TOKEN_WORD;
}

static bool is_likely_numeric(const struct form_parts *parts,
			      const struct date_locale *locale,
			      const struct date_match *match)
{
	bool long_year = parts->year && parts->year->digits >= 4;
	bool iso = long_year && parts->year == parts->start &&
		   parts->separator == '-' && !parts->unpadded;
	if (parts->separator == '|' && (parts->unpadded || !long_year))
		return false;
	if (parts->year && (parts->time.start || (iso && parts->start->spaced)))
		return true;
	if (is_called_no_date(parts, locale))
		return false;
	if (parts->time.start || iso)
		return true;
	if (is_like_version(parts, locale, match))
		return false;
	if (parts->separator == '/' || parts->leading_zero || match->role ||
	    match->weekday || (long_year && parts->either_count))
		return true;
	/* What is left looks like a version or a score: 3.11.12, 2024.1.2. */
	if (long_year && parts->separator == '-')
		return true;
	if (parts->separator == '-' && parts->start[1].spaced)
		return false;
	bool custom =
		locale->expects_date ||
		(locale->declared && !(locale->language & locale->english));
	return long_year ? custom || match->set_off || !parts->unpadded
			 : custom && (match->set_off || !parts->unpadded);
}

/* Short names, such as "pro" and "out", are other words in other languages. */
static bool is_likely_word(const struct form_parts *parts,
			   const struct date_locale *locale,
			   const struct date_match *match)
{
	span word = parts->word->text;
	if (word.size > 4 || *word.data & 0x80 || parts->time.start ||
	    parts->languages & locale->english)
		return true;
	return match->set_off &&
	       (!locale->declared || parts->languages & locale->language);
}

/* Vouches for bare numbers, as in "03-04 10:30"; a length, "2h 22m", cannot. */
static bool has_clock(const struct form_parts *parts)
{
	const struct date_token *hour = parts->time.start;
	while (hour && hour < parts->time.end && !hour->digits)
		hour++;
	if (parts->separator == '.' && token_is_sign(parts->end, '-'))
		return false; /* 08.30 - 12.00 */
	return hour && parts->time.end > hour + 1 &&
	       (token_is_sign(hour + 1, ':') || hour > parts->start);
}

/* An age is English and joined, as "3h" is; a French "14h" is a time. */
static bool is_likely_terse(const struct form_parts *parts,
			    const struct date_locale *locale)
{
	if (!parts->amount_count)
		return !parts->time.doubtful;
	const struct form_amount *age = parts->amounts;
	return !age->unit->spaced && !age->minutes &&
	       parts->languages & locale->english &&
	       !(locale->language & ~locale->english);
}

bool date_is_likely(const struct form *form, const struct form_parts *parts,
		    const struct date_locale *locale,
		    const struct date_match *match)
{
	bool timed = parts->time.start, labelled = match->role;
	if (is_fragment(form, parts) ||
	    (form->flags & FORM_TIMED && !has_clock(parts)))
		return false;
	if (form->flags & FORM_TERSE)
		return match->alone && is_likely_terse(parts, locale);
	if (*form->elements == WORD_WEEKDAY && form->elements[1] == PART_END)
		return match->alone &&
		       (timed || labelled || locale->expects_date) &&
		       (parts->word->text.size > 3 ||
			(timed && parts->languages & (locale->english |
						      locale->language)));
	if (form->flags & FORM_ALONE && !match->alone &&
	    !(match->set_off && (labelled || timed || match->byline)))
		return false;
	bool short_year = parts->year && parts->year->digits == 2;
	if (form->flags & FORM_SET_OFF && !match->set_off && !timed &&
	    (short_year ? parts->year->spaced || parts->month_name->spaced
			: !labelled && !match->weekday &&
				  !(match->byline &&
				    parts->end->type == TOKEN_EDGE)))
		return false;
	if (form->flags & FORM_NUMERIC)
		return is_likely_numeric(parts, locale, match);
	return !(form->flags & FORM_WEAK) ||
	       is_likely_word(parts, locale, match);
}
