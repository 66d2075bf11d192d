#include "text/date/url_date.h"

#include "core/memory.h"
#include "text/date/token.h"

#define PATH_TOKEN_LIMIT 96
/* Edges after the last token, as far as any reader below looks. */
#define PATH_MARGIN 6

typedef const struct date_token *cursor;

static bool is_year(uint32_t year)
{
	return year >= 1980 && year < 2100;
}

static bool is_joint(cursor at)
{
	return token_is_among(at, "/-_.");
}

static bool is_slash(cursor at)
{
	return at->type == TOKEN_EDGE || token_is_sign(at, '/');
}

static int small_number(cursor at)
{
	return at->digits && at->digits <= 2 ? (int)at->value : 0;
}

static int month_at(cursor at, const struct date_locale *locale)
{
	const struct date_meaning *name = token_meaning(
		at, WORD_MONTH, locale->english | locale->language, NULL);
	return name ? name->value : small_number(at);
}

static struct date day_of_digits(uint32_t digits)
{
	return is_year(digits / 10000) ? date_of_day((int)(digits / 10000),
						     (int)(digits / 100 % 100),
						     (int)(digits % 100))
				       : (struct date){0};
}

/* 2025/03/04/, 2025-03-04, 2025/mar/04/, 2025/0304/, 2025/03/ */
static struct link_date read_from_year(cursor at,
				       const struct date_locale *locale)
{
	struct link_date found = {.in_slug = !is_slash(at - 1)};
	int month = month_at(at + 2, locale), day = small_number(at + 4);
	if (!is_joint(at + 1))
		return found;
	/* In 2025/03/10-best-walks, the 10 starts the slug. */
	if (is_slash(at + 3) ? is_slash(at + 5)
			     : at[3].value == at[1].value && is_joint(at + 3) &&
				       at[5].type != TOKEN_WORD)
		found.date = date_of_day((int)at->value, month, day);
	if (found.date.precision || found.in_slug || !is_slash(at + 3))
		return found;
	if (at[2].digits == 4)
		found.date = day_of_digits(at->value * 10000 + at[2].value);
	else if (at[2].digits != 1 || at[3].type != TOKEN_EDGE)
		found.date = date_truncate(
			date_of_day((int)at->value, month, 1), DATE_MONTH);
	return found;
}

/* 04-03-2025, 4/march/2025; and 25/0304/, which is less sure. */
static struct link_date read_from_day(cursor at,
				      const struct date_locale *locale)
{
	struct link_date found = {.in_slug = !is_slash(at - 1)};
	if (at->digits == 2 && !found.in_slug && is_slash(at + 1) &&
	    at[2].digits == 4 && is_slash(at + 3))
		return (struct link_date){
			day_of_digits((2000 + at->value) * 10000 + at[2].value),
			.doubtful = true};
	if (!is_joint(at + 1) || !is_joint(at + 3) ||
	    at[1].value != at[3].value || at[4].digits != 4 ||
	    !is_year(at[4].value))
		return found;
	int day = small_number(at), month = month_at(at + 2, locale);
	enum month_place place = month > 12 ? MONTH_FIRST
				 : day > 12 || day == month || !at[2].digits
					 ? MONTH_SECOND
					 : date_locale_month_place(locale);
	if (place)
		found.date =
			place == MONTH_FIRST
				? date_of_day((int)at[4].value, day, month)
				: date_of_day((int)at[4].value, month, day);
	return found;
}

/* 20250304, 202503/04/, and numbers that start with a date. */
static struct link_date read_joined(cursor at)
{
	struct link_date found = {0};
	if (at->digits >= 8) {
		found.date = day_of_digits(at->digits > 8 ? at->value / 10
							  : at->value);
		found.in_slug = !is_slash(at - 1) && at[-1].type == TOKEN_SIGN;
		found.doubtful = at->digits > 8 || at[1].type == TOKEN_WORD;
	} else if (at->digits == 6 && is_slash(at - 1) && is_slash(at + 1) &&
		   at[2].digits == 2 && is_slash(at + 3)) {
		found.date = day_of_digits(at->value * 100 + at[2].value);
	}
	return found;
}

static int rank_of(struct link_date found)
{
	if (!found.date.precision)
		return 0;
	if (found.date.precision < DATE_DAY)
		return 2;
	return found.doubtful ? 1 : found.in_slug ? 3 : 4;
}

span date_link_path(span url)
{
	url = span_cut(&url, '#');
	url = span_cut(&url, '?');
	url = span_head(url, 512);
	/* An archive's own path, with the day of its copy, holds the address.
	 */
	for (const char *at; (at = span_find(url, span_of("://")));) {
		url = span_between(at + 3, span_end(url));
		span_cut(&url, '/');
	}
	return url;
}

static bool may_hold_date(span path)
{
	size_t run = 0;
	for (size_t i = 0; i < path.size && run < 4; i++)
		run = ascii_is_digit(path.data[i]) ? run + 1 : 0;
	return run == 4;
}

struct link_date date_of_link(span url, const struct date_locale *locale)
{
	struct link_date best = {0};
	span path = date_link_path(url);
	if (!may_hold_date(path))
		return best;
	struct date_token tokens[PATH_TOKEN_LIMIT + PATH_MARGIN];
	size_t count = 1;
	tokens[0] = (struct date_token){0};
	while (path.size && count < PATH_TOKEN_LIMIT)
		token_read(&path, &tokens[count++]);
	memset(tokens + count, 0, PATH_MARGIN * sizeof *tokens);
	for (cursor at = tokens + 1; at < tokens + count; at++) {
		struct link_date found = {0};
		if (at->digits > 4)
			found = read_joined(at);
		else if (at->digits == 4 && is_year(at->value))
			found = read_from_year(at, locale);
		else if (small_number(at) && at[-1].type != TOKEN_WORD)
			found = read_from_day(at, locale);
		/* A folder for the month vouches for a day in it. */
		if (best.date.precision == DATE_MONTH && found.date.precision) {
			if (found.date.year != best.date.year ||
			    found.date.month != best.date.month)
				continue;
			found.doubtful = false;
		}
		if (rank_of(found) > rank_of(best))
			best = found;
	}
	return best;
}
