#include "text/date/url_date.h"

#include "core/memory.h"
#include "core/simd.h"
#include "text/date/token.h"
#include "web/url/url.h"

/* Earlier years in a URL are more often its topic than its date. */
#define FIRST_READ_YEAR 1980
#define MONTH_NAME_SIZE_LIMIT 24
/* In a slug, a shorter name from another language is mostly some other word. */
#define FOREIGN_NAME_SIZE 5

/* A run of digits or of letters. */
struct field {
	span text;
	uint32_t value; /* of the first eight digits */
	uint32_t digits;
	char before,
		after; /* the bytes beside it; a slash for the path's end */
};

struct reader {
	span path;
	const struct date_locale *locale;
};

static bool is_letter(char c)
{
	return ascii_is_letter(c) || c & 0x80;
}

static bool is_joint(char c)
{
	return c == '/' || c == '-' || c == '_' || c == '.';
}

static bool is_folder(struct field field)
{
	return field.before == '/' && field.after == '/';
}

static inline struct field field_at(span path, const char *start)
{
	const char *at = start, *end = span_end(path);
	struct field field = {.before = start > path.data ? start[-1] : '/'};
	for (; at < end && ascii_is_digit(*at); at++)
		if (field.digits++ < 8)
			field.value = field.value * 10 + (*at - '0');
	while (!field.digits && at < end && is_letter(*at))
		at++;
	field.text = span_between(start, at);
	field.after = at < end ? *at : '/';
	return field;
}

/* The field that a joint leads to, or an empty one. */
static inline struct field field_after(span path, struct field field)
{
	const char *end = span_end(field.text);
	return field.text.size && end < span_end(path) && is_joint(*end)
		       ? field_at(path, end + 1)
		       : (struct field){0};
}

static struct field word_before(span path, struct field field)
{
	const char *joint = field.text.data - 1, *start = joint;
	if (field.text.data == path.data || !is_joint(*joint))
		return (struct field){0};
	while (start > path.data && is_letter(start[-1]))
		start--;
	return start < joint ? field_at(path, start) : (struct field){0};
}

static bool is_year(uint32_t number)
{
	return number >= 1900 && number < 2100;
}

static bool is_long_year(struct field field)
{
	return field.digits == 4 && is_year(field.value);
}

/* A number of one or two digits up to `limit`; otherwise 0. */
static int small_number(struct field field, uint32_t limit)
{
	return field.digits <= 2 && field.value <= limit ? (int)field.value : 0;
}

static bool is_month_day(uint32_t digits)
{
	return digits / 100 - 1 < 12 && digits % 100 - 1 < 31;
}

struct month {
	int number;      /* 0 if it is no month */
	bool is_foreign; /* a name, not in English or the locale's language */
	bool is_unsure;  /* "listopad" is October or November */
};

static struct month month_named(span name, const struct date_locale *locale)
{
	struct date_token token;
	token_read(&name, &token);
	language_set all = name.size ? 0 : token_languages(&token, KIND(MONTH));
	language_set english = locale->english || !all
				       ? locale->english
				       : date_language_set("en");
	language_set own = all & (english | locale->language);
	struct month month = {.is_foreign = !own};
	for (language_set rest = own ? own : all; rest; rest &= rest - 1) {
		const struct date_meaning *meaning =
			token_meaning(&token, WORD_MONTH, rest & -rest, NULL);
		if (!meaning)
			continue;
		month.is_unsure |=
			!own && month.number && month.number != meaning->value;
		month.number = meaning->value;
	}
	return month;
}

static inline struct month month_of(const struct reader *reader,
				    struct field field)
{
	if (field.digits || field.text.size < 3 ||
	    field.text.size > MONTH_NAME_SIZE_LIMIT)
		return (struct month){small_number(field, 12)};
	struct month month = month_named(field.text, reader->locale);
	if (month.is_foreign && !is_folder(field) &&
	    field.text.size < FOREIGN_NAME_SIZE)
		month.number = 0;
	return month;
}

static struct link_date shaped(enum date_precision shape, struct field first,
			       struct field last)
{
	return (struct link_date){
		.in_slug = first.before != '/',
		.shape = shape,
		.text = span_between(first.text.data, span_end(last.text))};
}

static struct date day_of(uint32_t year, uint32_t month, uint32_t day)
{
	return year >= FIRST_READ_YEAR && is_year(year)
		       ? date_of_day((int)year, (int)month, (int)day)
		       : (struct date){0};
}

/* 2025/03/04/, 2025-03-04, 2025/mar/04/, 2025/0304/, 2025/03/ */
static struct link_date read_from_year(const struct reader *reader,
				       struct field year)
{
	struct field second = field_after(reader->path, year);
	struct field third = field_after(reader->path, second);
	struct month month = month_of(reader, second);
	int day = small_number(third, 31);
	bool in_folders = year.before == '/' && second.after == '/';
	struct link_date found = {0};
	if (second.digits == 4 && is_month_day(second.value)) {
		found = shaped(DATE_DAY, year, second);
		if (in_folders)
			found.date = day_of(year.value, second.value / 100,
					    second.value % 100);
		return found;
	}
	if (!month.number)
		return small_number(second, 31) &&
				       month_of(reader, third).number
			       ? shaped(DATE_DAY, year, third)
			       : found;
	if (day)
		found = shaped(DATE_DAY, year, third);
	else if (second.digits != 1 || (is_folder(year) && is_folder(second)))
		found = shaped(DATE_MONTH, year, second);
	if (month.is_unsure)
		return found;
	/* In 2025/03/10-best-walks, the 10 starts the slug. */
	if (second.after == '/'
		    ? third.after == '/'
		    : second.after == year.after && !is_letter(third.after))
		found.date = day_of(year.value, month.number, day);
	bool ends = span_end(second.text) == span_end(reader->path);
	if (!found.date.precision && in_folders &&
	    !(second.digits == 1 && ends) &&
	    !(month.is_foreign && second.text.size < FOREIGN_NAME_SIZE))
		found.date = date_truncate(day_of(year.value, month.number, 1),
					   DATE_MONTH);
	return found;
}

/* 04-03-2025, 4/march/2025 */
static struct link_date read_to_year(const struct reader *reader,
				     struct field first, struct field second,
				     struct field year)
{
	struct month month = month_of(reader, second);
	bool may_lead = small_number(first, 12) && small_number(second, 31);
	bool may_follow = small_number(first, 31) && month.number;
	if (!may_lead && !may_follow)
		return (struct link_date){0};
	struct link_date found = shaped(DATE_DAY, first, year);
	enum month_place place =
		!may_follow ? MONTH_FIRST
		: !may_lead || first.value == second.value
			? MONTH_SECOND
			: date_locale_month_place(reader->locale);
	if (place && first.after == second.after && !month.is_unsure)
		found.date =
			place == MONTH_FIRST
				? day_of(year.value, first.value, second.value)
				: day_of(year.value, month.number, first.value);
	return found;
}

/* 25/03/04 in any of its orders, and the folders 25/03/. */
static struct link_date read_short_year(const struct reader *reader,
					struct field first, struct field second,
					struct field third)
{
	if (first.digits != 2 || second.digits == 1 ||
	    (third.digits != 2 && !(is_folder(first) && is_folder(second))))
		return (struct link_date){0};
	/* 1899/03/12 is not December of 2003. */
	size_t offset = (size_t)(first.text.data - reader->path.data);
	if (third.digits != 2 && offset >= 5 &&
	    field_at(reader->path, first.text.data - 5).digits == 4)
		return (struct link_date){0};
	bool has_month = month_of(reader, second).number;
	if (third.digits == 2 &&
	    (has_month ? small_number(first, 31) || small_number(third, 31)
		       : small_number(first, 12) && small_number(second, 31)))
		return shaped(DATE_DAY, first, third);
	return has_month && is_folder(first) && is_folder(second)
		       ? shaped(DATE_MONTH, first, second)
		       : (struct link_date){0};
}

static struct link_date read_from_small(const struct reader *reader,
					struct field first)
{
	struct field second = field_after(reader->path, first);
	struct field third = field_after(reader->path, second);
	struct link_date found = {0};
	if (is_long_year(third))
		return read_to_year(reader, first, second, third);
	if (is_long_year(second)) {
		struct field name = word_before(reader->path, first);
		if (small_number(first, 31) && month_of(reader, name).number)
			return shaped(DATE_DAY, name, second);
		if (first.digits == 2 && small_number(first, 12))
			return shaped(DATE_MONTH, first, second);
	} else if (first.digits == 2 && second.digits == 4 &&
		   is_folder(first) && is_folder(second) &&
		   is_month_day(second.value)) {
		found = shaped(DATE_DAY, first, second);
		found.date = day_of(2000 + first.value, second.value / 100,
				    second.value % 100);
		found.doubtful = true;
	} else {
		found = read_short_year(reader, first, second, third);
	}
	return found;
}

/* 20250304, 202503/04/, and numbers that start with a date. */
static struct link_date read_joined(const struct reader *reader,
				    struct field first)
{
	uint32_t n = first.value;
	struct link_date found = {0};
	if (first.digits >= 8 && is_year(n / 10000) &&
	    is_month_day(n % 10000)) {
		found = shaped(first.digits == 8 ? DATE_DAY : DATE_NONE, first,
			       first);
		found.date = day_of(n / 10000, n / 100 % 100, n % 100);
		found.in_slug &= !is_letter(first.before);
		found.doubtful = first.digits > 8 || is_letter(first.after);
	} else if (first.digits == 6 && is_year(n / 100) && n % 100 - 1 < 12) {
		struct field day = field_after(reader->path, first);
		if (day.digits == 2 && small_number(day, 31))
			found = shaped(DATE_DAY, first, day);
		else if (is_folder(first))
			found = shaped(DATE_MONTH, first, first);
		if (found.shape == DATE_DAY && is_folder(first) &&
		    is_folder(day))
			found.date = day_of(n / 100, n % 100, day.value);
	}
	return found;
}

static struct link_date read_number(const struct reader *reader,
				    struct field number)
{
	if (number.digits > 4)
		return read_joined(reader, number);
	if (number.digits <= 2 && !is_letter(number.before))
		return read_from_small(reader, number);
	if (!is_long_year(number))
		return (struct link_date){0};
	struct link_date found = read_from_year(reader, number);
	if (found.shape)
		return found;
	struct field name = word_before(reader->path, number);
	return month_of(reader, name).number ? shaped(DATE_MONTH, name, number)
					     : found;
}

static int rank_of(struct link_date found)
{
	if (!found.date.precision)
		return 0;
	if (found.date.precision < DATE_DAY)
		return 2;
	return found.doubtful ? 1 : found.in_slug ? 3 : 4;
}

/* Keeps the surest date, and the first shape unless a later day is read. */
static void consider(struct link_date *best, struct link_date found)
{
	if (found.shape &&
	    (!best->shape || (found.date.precision > best->shape))) {
		best->shape = found.shape;
		best->text = found.text;
	}
	/* A folder for the month vouches for a day in it. */
	if (best->date.precision == DATE_MONTH && found.date.precision) {
		if (found.date.year != best->date.year ||
		    found.date.month != best->date.month)
			return;
		found.doubtful = false;
	}
	if (rank_of(found) > rank_of(*best))
		*best = (struct link_date){found.date, found.doubtful,
					   found.in_slug, best->shape,
					   best->text};
}

/* The first digit of the text, or its end. */
static const char *find_digit(span text)
{
	for (; text.size >= 16; text = span_skip(text, 16)) {
		unsigned digits = simd_mask(simd_load(text.data) - '0' < 10);
		if (digits)
			return text.data + __builtin_ctz(digits);
	}
	while (text.size && !ascii_is_digit(*text.data))
		text = span_skip(text, 1);
	return text.data;
}

struct link_date date_of_path(span path, const struct date_locale *locale)
{
	enum { SUREST = 4 };
	const struct reader reader = {path, locale};
	const char *at = path.data, *end = span_end(path);
	struct link_date best = {0};
	while (at != end && rank_of(best) < SUREST &&
	       (at = find_digit(span_between(at, end))) != end) {
		struct field number = field_at(path, at);
		struct link_date found = read_number(&reader, number);
		if (found.shape || found.date.precision)
			consider(&best, found);
		at = span_end(number.text);
	}
	return best;
}

span date_link_path(span url)
{
	url = span_cut(&url, '#');
	url = span_cut(&url, '?');
	url = span_head(url, 512);
	/* An archive's own path, with the day of its copy, holds the URL. */
	for (const char *at; (at = span_find(url, span_of("://")));) {
		url = span_between(at + 3, span_end(url));
		span_cut(&url, '/');
	}
	return url;
}

struct link_date date_of_link(span url, const struct date_locale *locale)
{
	struct buffer decoded = {0};
	span path = date_link_path(url);
	if (span_find_byte(path, '%')) {
		url_add_decoded(&decoded, path);
		path = buffer_span(&decoded);
	}
	struct link_date found = date_of_path(path, locale);
	found.text = NO_SPAN;
	buffer_free(&decoded);
	return found;
}
