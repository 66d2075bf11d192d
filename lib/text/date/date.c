#include "text/date/date.h"

#include <stdlib.h>

#include "core/clock.h"
#include "core/memory.h"

#define SECONDS_PER_DAY 86400
/* Days are counted in cycles of 400 years, each starting on 1 March. */
#define DAYS_PER_CYCLE 146097
#define DAYS_BEFORE_1970 719468

int date_days_in_month(int year, int month)
{
	if (month == 2)
		return year % 4 || (year % 100 == 0 && year % 400) ? 28 : 29;
	return 30 + ((month + month / 8) & 1);
}

struct date date_of_day(int year, int month, int day)
{
	if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 ||
	    day > date_days_in_month(year, month))
		return (struct date){0};
	return (struct date){year, month, day, .precision = DATE_DAY};
}

int64_t date_day_number(struct date date)
{
	int year = date.year - (date.month <= 2);
	int month = (date.month + 9) % 12;
	return 365 * year + year / 4 - year / 100 + year / 400 +
	       (153 * month + 2) / 5 + date.day - 1 - DAYS_BEFORE_1970;
}

int64_t date_to_unix(struct date date)
{
	return date_day_number(date) * SECONDS_PER_DAY + date.hour * 3600 +
	       (date.minute - date.offset) * 60 + date.second;
}

struct date date_from_unix(int64_t seconds, int offset)
{
	const int64_t first = -62135596800, last = 253402300799;
	if (seconds < first - offset * 60 || seconds > last - offset * 60)
		return (struct date){0};
	seconds += offset * 60 + (int64_t)DAYS_BEFORE_1970 * SECONDS_PER_DAY;
	int days = seconds / SECONDS_PER_DAY, time = seconds % SECONDS_PER_DAY;
	int day = days % DAYS_PER_CYCLE;
	int year = (day - day / 1460 + day / 36524 - day / 146096) / 365;
	day -= 365 * year + year / 4 - year / 100;
	int month = (5 * day + 2) / 153;
	return (struct date){
		.year = days / DAYS_PER_CYCLE * 400 + year + (month >= 10),
		.month = (month + 2) % 12 + 1,
		.day = day - (153 * month + 2) / 5 + 1,
		.hour = time / 3600,
		.minute = time / 60 % 60,
		.second = time % 60,
		.precision = DATE_SECOND,
		.zoned = true,
		.offset = offset,
	};
}

struct date date_now(void)
{
	return date_from_unix(clock_unix_ms() / 1000, 0);
}

struct date date_truncate(struct date date, enum date_precision precision)
{
	if (date.precision <= precision)
		return date;
	date.precision = precision;
	date.second = 0;
	if (precision < DATE_MINUTE) {
		date.hour = date.minute = date.offset = 0;
		date.zoned = false;
	}
	if (precision < DATE_DAY)
		date.day = 1;
	if (precision < DATE_MONTH)
		date.month = 1;
	return date;
}

int date_compare(struct date a, struct date b)
{
	int64_t first = date_to_unix(date_truncate(a, b.precision));
	int64_t second = date_to_unix(date_truncate(b, a.precision));
	return COMPARE(first, second);
}

static void add_pair(struct buffer *out, const char *before, int number)
{
	buffer_add_string(out, before);
	buffer_add(out,
		   (span){(char[]){'0' + number / 10, '0' + number % 10}, 2});
}

static void add_offset(struct buffer *out, int offset, const char *separator)
{
	add_pair(out, offset < 0 ? "-" : "+", abs(offset) / 60);
	add_pair(out, separator, abs(offset) % 60);
}

void date_add_iso(struct buffer *out, struct date date)
{
	if (!date.precision)
		return;
	add_pair(out, "", date.year / 100);
	add_pair(out, "", date.year % 100);
	if (date.precision >= DATE_MONTH)
		add_pair(out, "-", date.month);
	if (date.precision >= DATE_DAY)
		add_pair(out, "-", date.day);
	if (date.precision >= DATE_MINUTE) {
		add_pair(out, "T", date.hour);
		add_pair(out, ":", date.minute);
	}
	if (date.precision >= DATE_SECOND)
		add_pair(out, ":", date.second);
	if (date.zoned && date.offset)
		add_offset(out, date.offset, ":");
	else if (date.zoned)
		buffer_add_byte(out, 'Z');
}

void date_add_rfc3339(struct buffer *out, struct date date)
{
	date.precision = DATE_SECOND;
	date.zoned = true;
	date_add_iso(out, date);
}

void date_add_rfc822(struct buffer *out, struct date date)
{
	static const char weekdays[] = "ThuFriSatSunMonTueWed";
	static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
	if (!date.precision)
		return;
	int weekday = (date_day_number(date) % 7 + 7) % 7;
	buffer_printf(out, "%.3s, %02d %.3s %04d %02d:%02d:%02d ",
		      &weekdays[3 * weekday], date.day,
		      &months[3 * (date.month - 1)], date.year, date.hour,
		      date.minute, date.second);
	add_offset(out, date.offset, "");
}
