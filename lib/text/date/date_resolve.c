#include "text/date/date_resolve.h"

#include "core/memory.h"
#include "text/date/zone.h"

#define BUDDHIST_ERA 543
#define MINGUO_ERA 1911

/* What is known while one date is worked out. */
struct reading {
	const struct form *form;
	const struct form_parts *parts;
	const struct date_locale *locale;
	language_set language; /* the likeliest; or none */
	struct date now;
	bool persian;
};

static bool reads_as(const struct reading *reading, const char *code)
{
	return reading->language & date_language_set(code);
}

static struct date day_after_1970(int64_t days)
{
	return date_truncate(date_from_unix(days * 86400, 0), DATE_DAY);
}

/* By the cycle of 33 years, which agrees with the sun from 1178 to 1633. */
static int64_t persian_new_year(int year)
{
	return 365 * (year - 1) + (8 * year + 21) / 33 - 492268;
}

static struct date day_of_persian(int year, int month, int day)
{
	int64_t number = persian_new_year(year) + 30 * (month - 1) +
			 MINIMUM(month - 1, 6) + day - 1;
	if (month > 12 || day > (month <= 6 ? 31 : 30) ||
	    number >= persian_new_year(year + 1))
		return (struct date){0};
	return day_after_1970(number);
}

static struct date day_of(const struct reading *reading, int year, int month,
			  int day)
{
	return reading->persian ? day_of_persian(year, month, day)
				: date_of_day(year, month, day);
}

/* The latest such day that is not after tomorrow, which zones allow for. */
static struct date latest_day(const struct reading *reading, int month, int day)
{
	int year = reading->now.year + 1 - (reading->persian ? 621 : 0);
	for (int back = 0; back <= 8; back++) {
		struct date date = day_of(reading, year - back, month, day);
		if (date.precision &&
		    date_day_number(date) <= date_day_number(reading->now) + 1)
			return date;
	}
	return (struct date){0};
}

static int year_of_two_digits(struct reading *reading, int year)
{
	if (reading->persian ||
	    (reads_as(reading, "fa") && !reading->parts->month_name)) {
		reading->persian = true;
		return year + (year < 50 ? 1400 : 1300);
	}
	if (reads_as(reading, "th") && year >= BUDDHIST_ERA % 100)
		return 2500 + year - BUDDHIST_ERA;
	int last = reading->now.precision ? reading->now.year + 10 : 2068;
	return year + (2000 + year <= last ? 2000 : 1900);
}

static int year_of_four_digits(struct reading *reading, int year)
{
	const struct form_parts *parts = reading->parts;
	bool named = parts->word;
	if (year >= 1300 && year < 1500 && !named) {
		/*
		 * In Arabic digits or Arabic text it is a lunar year, and so is
		 * one that would lie far ahead: 1446 is 2025, not 2067.
		 */
		bool is_far = reading->now.precision &&
			      year + 621 > reading->now.year + 5;
		reading->persian =
			!is_far &&
			(reading->language
				 ? reads_as(reading, "fa")
				 : parts->separator == '/' &&
					   *parts->year->text.data != '\xD9');
	}
	if (reading->persian)
		return year >= 1200 && year < 1600 ? year : 0;
	if (year >= 2450 && year < 2650 &&
	    (reads_as(reading, "th") ||
	     (!reading->locale->declared && parts->separator != '-')))
		return year - BUDDHIST_ERA;
	bool full = named && !(reading->form->flags & FORM_WEAK);
	return year >= (full ? 1500 : 1900) && year < 2100 ? year : 0;
}

/* Returns 0 for a number that is no year. */
static int year_of(struct reading *reading)
{
	const struct form_parts *parts = reading->parts;
	int year = parts->year->digits ? (int)parts->year->value : 1;
	if (parts->start->kinds & KIND(ERA)) {
		const struct date_meaning *era = token_meaning(
			parts->start, WORD_ERA, ALL_LANGUAGES, NULL);
		bool letter = parts->start->text.size == 1;
		return letter && !(era->languages & reading->language) &&
				       parts->separator
			       ? 0
			       : era->value + year;
	}
	switch (parts->year->digits) {
	case 2:
		return year_of_two_digits(reading, year);
	case 3:
		return (parts->word || reads_as(reading, "zh")) && year >= 80 &&
				       year < 150
			       ? year + MINGUO_ERA
			       : 0;
	case 4:
		return year_of_four_digits(reading, year);
	case 8:
		return year_of_four_digits(reading, year / 10000);
	default:
		return 0;
	}
}

static language_set narrow(language_set languages, language_set wanted)
{
	return languages & wanted ? languages & wanted : languages;
}

/* "listopada" is November in Polish, and October in Croatian. */
static int month_of_name(struct reading *reading, enum date_fault *fault)
{
	const struct date_token *name = reading->parts->month_name;
	enum word_kind kind = __builtin_ctzll(
		name->kinds &
		(KIND(MONTH) | KIND(PERSIAN_MONTH) | KIND(ROMAN_MONTH)));
	reading->persian = kind == WORD_PERSIAN_MONTH;
	language_set languages =
		narrow(token_languages(name, 1ULL << kind), reading->language);
	if (kind != WORD_ROMAN_MONTH && languages & (languages - 1)) {
		language_set alike = 0;
		for (language_set rest = languages; rest; rest &= rest - 1)
			if (date_language_first(rest)->dotted ==
			    reading->parts->dotted_day)
				alike |= rest & -rest;
		languages = narrow(languages, alike);
	}
	const struct date_meaning *month =
		token_meaning(name, kind, languages, NULL);
	if (token_meaning(name, kind, languages & ~month->languages, NULL))
		*fault = DATE_MONTH_UNSETTLED;
	if (!(languages & (languages - 1)))
		reading->language = languages;
	return month->value;
}

static struct date day_in(const struct reading *reading, int year, int month,
			  int day)
{
	return year ? day_of(reading, year, month, day)
		    : latest_day(reading, month, day);
}

/* Whether 25.03.04 starts with its year, and is then not in the future. */
static bool read_year_first(struct reading *reading, struct date *date)
{
	const struct form_parts *parts = reading->parts;
	if (!reading->language || parts->start->digits != 2)
		return false;
	enum field_order order = date_language_first(reading->language)->order;
	if (order == ORDER_YEAR_FIRST_OR_DAY
		    ? parts->separator != (reads_as(reading, "fa") ? '/' : '-')
		    : order != ORDER_YEAR_FIRST ||
			      date_locale_month_place(reading->locale) ==
				      MONTH_SECOND)
		return false;
	int year = year_of_two_digits(reading, parts->either[0]);
	*date = day_of(reading, year, parts->either[1],
		       (int)parts->year->value);
	return parts->year->value && date->precision &&
	       (!reading->now.precision || date->year <= reading->now.year + 1);
}

static void read_either_order(struct reading *reading, int year,
			      struct date_match *match)
{
	const int *either = reading->parts->either;
	struct date month_first = day_in(reading, year, either[0], either[1]);
	struct date month_second = day_in(reading, year, either[1], either[0]);
	if (either[0] > 12 || either[1] > 12 || either[0] == either[1]) {
		match->date = either[0] > 12 ? month_second : month_first;
		if (either[0] != either[1] && match->date.precision)
			match->shown =
				either[0] > 12 ? MONTH_SECOND : MONTH_FIRST;
		return;
	}
	enum month_place place = date_locale_month_place(reading->locale);
	if (reading->persian && !year)
		place = MONTH_FIRST;
	/* No country's custom is month.day.year. */
	if (!place && reading->parts->separator != '.')
		match->fault = DATE_ORDER_UNSETTLED;
	match->month_first = place == MONTH_FIRST;
	match->date = place == MONTH_FIRST ? month_first : month_second;
	match->swapped = place == MONTH_FIRST ? month_second : month_first;
}

static bool read_calendar(struct reading *reading, struct date_match *match)
{
	const struct form_parts *parts = reading->parts;
	int month = parts->month_name ? month_of_name(reading, &match->fault)
				      : parts->month;
	if (parts->either_count && parts->year && parts->year->digits == 2 &&
	    read_year_first(reading, &match->date))
		return true;
	int year = parts->year ? year_of(reading) : 0;
	match->from_now = !parts->year;
	if (parts->year ? !year : !reading->now.precision)
		return false;
	if (parts->start->kinds & KIND(LAST_UNIT))
		year = reading->now.year - 1;
	if (parts->either_count)
		read_either_order(reading, year, match);
	else if (parts->day)
		match->date = day_in(reading, year, month, parts->day);
	else if (!reading->persian)
		match->date =
			date_truncate(date_of_day(year, month, 1), DATE_MONTH);
	if (!match->date.precision)
		match->fault = DATE_IMPOSSIBLE;
	return match->date.precision || !(reading->form->flags & FORM_WEAK);
}

static struct date count_back(struct date now, int64_t seconds, int months,
			      enum time_unit finest)
{
	static const uint8_t precisions[] = {
		DATE_SECOND, DATE_MINUTE, DATE_MINUTE, DATE_DAY,
		DATE_DAY,    DATE_MONTH,  DATE_YEAR};
	months = now.year * 12 + now.month - 1 - months;
	if (months < 12)
		return (struct date){0};
	now.year = months / 12;
	now.month = months % 12 + 1;
	now.day = MINIMUM(now.day, date_days_in_month(now.year, now.month));
	struct date date =
		date_from_unix(date_to_unix(now) - seconds, now.offset);
	date.zoned = now.zoned;
	return date_truncate(date, precisions[finest]);
}

static struct date read_amounts(const struct form_amount *amounts, int count,
				language_set languages, struct date now)
{
	static const int lengths[] = {1, 60, 3600, 86400, 7 * 86400, 1, 12};
	int64_t seconds = 0;
	int months = 0;
	enum time_unit finest = UNIT_YEAR;
	for (const struct form_amount *amount = amounts; count--; amount++) {
		int value = token_meaning(amount->unit, amount->kind, languages,
					  NULL)
				    ->value;
		bool in_minutes = amount->kind == WORD_MINUTES;
		enum time_unit unit = in_minutes ? UNIT_MINUTE : value;
		int64_t length = in_minutes ? value * 60L
					    : (int64_t)lengths[unit] *
						      amount->halves / 2;
		if (amount->vague && unit > UNIT_HOUR)
			return (struct date){0};
		seconds += amount->minutes * 60L;
		if (unit < UNIT_MONTH)
			seconds += length;
		else if (length)
			months += (int)length;
		else
			seconds += (int64_t)15 * 86400 * amount->halves;
		if (amount->halves % 2 && unit >= UNIT_MONTH)
			unit--;
		if (amount->vague) /* "a few hours" tell only the day */
			unit = unit == UNIT_SECOND ? UNIT_MINUTE : UNIT_DAY;
		if (amount->vague && unit == UNIT_MINUTE)
			seconds = 0;
		finest = MINIMUM(finest, unit);
	}
	return count_back(now, seconds, months, finest);
}

static struct date read_relative(const struct reading *reading)
{
	const struct form_parts *parts = reading->parts;
	language_set languages =
		narrow(narrow(parts->languages, reading->language),
		       reading->locale->english);
	if (!languages || !reading->now.precision)
		return (struct date){0};
	if (parts->amount_count)
		return read_amounts(parts->amounts, parts->amount_count,
				    languages, reading->now);
	enum word_kind kind = *reading->form->elements;
	if (kind == WORD_LAST_UNIT)
		return read_amounts(&(struct form_amount){parts->word, kind, 2},
				    1, languages, reading->now);
	if (kind == WORD_NOW)
		return date_truncate(reading->now, DATE_MINUTE);
	int64_t day = date_day_number(reading->now);
	if (!parts->word) /* a time alone */
		return day_after_1970(day);
	if (kind == WORD_DAYS_AGO)
		return day_after_1970(
			day - token_meaning(parts->word, kind, languages, NULL)
				      ->value);
	int weekday = token_meaning(parts->word + (kind == WORD_PREVIOUS),
				    WORD_WEEKDAY, languages, NULL)
			      ->value;
	day -= reading->form->elements[1] !=
	       PART_END; /* "last Friday" is never today */
	/* 1970 began on a Thursday. */
	return day_after_1970(day - ((day + 4 - weekday) % 7 + 7) % 7);
}

static int hour_of(const struct form_parts *parts, language_set language)
{
	const struct time_parts *time = &parts->time;
	const struct date_token *period = time->period;
	if (!period && parts->start->kinds & KIND(PERIOD_BEFORE) &&
	    parts->start->kinds & KIND(DAYS_AGO))
		period = parts->start; /* "last night at 8:30" */
	if (!period || time->hour > 12)
		return time->hour;
	enum word_kind kind =
		period->kinds & KIND(PERIOD) ? WORD_PERIOD : WORD_PERIOD_BEFORE;
	language = narrow(token_languages(period, 1ULL << kind), language);
	int hour = time->hour % 12;
	switch (token_meaning(period, kind, language, NULL)->value) {
	case PERIOD_AM:
		return hour;
	case PERIOD_MIDDAY:
		return hour < 7 ? hour + 12 : hour;
	case PERIOD_NIGHT:
		return hour < 6 ? hour : hour + 12;
	default:
		return hour + 12;
	}
}

static void add_zone(const struct time_parts *time, const char *region,
		     struct date *date)
{
	date->zoned = time->zone || time->has_offset;
	date->offset = (int16_t)time->offset;
	if (!time->zone || time->has_offset)
		return;
	const struct date_meaning *zone =
		token_meaning(time->zone, WORD_ZONE, ALL_LANGUAGES, region);
	date->offset = zone->value;
	if (zone->summer && date_is_american_summer(*date))
		date->offset += 60;
}

static void add_time(const struct reading *reading, struct date *date)
{
	const struct time_parts *time = &reading->parts->time;
	if (!time->start || date->precision != DATE_DAY)
		return;
	date->hour = hour_of(reading->parts, reading->language);
	date->minute = time->minute;
	date->second = MINIMUM(time->second, 59);
	date->precision = time->has_second ? DATE_SECOND : DATE_MINUTE;
	add_zone(time, date_locale_region(reading->locale), date);
}

bool date_resolve(const struct form *form, const struct form_parts *parts,
		  const struct date_locale *locale, struct date now,
		  struct date_match *match)
{
	struct reading reading = {form, parts, locale,
				  date_locale_language(locale), now};
	if (form->flags & FORM_RELATIVE) {
		match->date = read_relative(&reading);
		match->from_now = true;
		if (!match->date.precision)
			return false;
	} else if (!read_calendar(&reading, match)) {
		return false;
	}
	add_time(&reading, &match->date);
	add_time(&reading, &match->swapped);
	return true;
}
