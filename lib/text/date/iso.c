/* ISO 8601, which is most of what machines write, read without the tables. */
#include "text/date/date.h"

#include "core/memory.h"

/* Takes exactly `count` digits. Returns -1 if they are not there. */
static inline int take_digits(span *text, size_t count)
{
	if (text->size < count)
		return -1;
	int number = 0;
	for (size_t i = 0; i < count; i++) {
		if (!ascii_is_digit(text->data[i]))
			return -1;
		number = number * 10 + text->data[i] - '0';
	}
	*text = (span){text->data + count, text->size - count};
	return number;
}

static inline bool take_byte(span *text, char byte)
{
	if (!text->size || ascii_lower(*text->data) != byte)
		return false;
	*text = (span){text->data + 1, text->size - 1};
	return true;
}

static bool starts_with_digit(span text)
{
	return text.size && ascii_is_digit(*text.data);
}

static bool take_zone(span *text, struct date *date)
{
	take_byte(text, ' ');
	date->zoned = true;
	if (take_byte(text, 'z'))
		return true;
	int sign = take_byte(text, '+') ? 1 : -take_byte(text, '-');
	int hours = take_digits(text, 2);
	take_byte(text, ':');
	int minutes = text->size ? take_digits(text, 2) : 0;
	date->offset = sign * (hours * 60 + minutes);
	return sign && hours >= 0 && hours <= 14 && minutes >= 0 &&
	       minutes < 60;
}

static bool take_time(span *text, struct date *date)
{
	int hour = take_digits(text, 2), second = 0;
	take_byte(text, ':');
	int minute = take_digits(text, 2);
	date->precision = DATE_MINUTE;
	if (take_byte(text, ':') || starts_with_digit(*text)) {
		second = take_digits(text, 2);
		date->precision = DATE_SECOND;
		if (take_byte(text, '.') || take_byte(text, ','))
			while (starts_with_digit(*text))
				*text = span_skip(*text, 1);
	}
	if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 ||
	    second > 60)
		return false;
	date->hour = hour;
	date->minute = minute;
	date->second = MINIMUM(second, 59);
	return !text->size || take_zone(text, date);
}

static bool take_date(span *text, struct date *date)
{
	int year = take_digits(text, 4), month = 1, day = 1;
	enum date_precision precision = DATE_YEAR;
	bool dashed = take_byte(text, '-');
	if (dashed || text->size) {
		month = take_digits(text, 2);
		precision = DATE_MONTH;
		if (!dashed || take_byte(text, '-')) {
			day = take_digits(text, 2);
			precision = DATE_DAY;
		}
	}
	*date = date_truncate(date_of_day(year, month, day), precision);
	if (date->precision != DATE_DAY || !text->size)
		return date->precision;
	return (take_byte(text, 't') || take_byte(text, ' ') || !dashed) &&
	       take_time(text, date);
}

bool date_parse_iso(span text, struct date *date)
{
	text = span_trim(text);
	if (take_date(&text, date) && !text.size)
		return true;
	*date = (struct date){0};
	return false;
}
