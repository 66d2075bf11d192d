#include "text/date/zone.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#include "text/date/form.h"

static int64_t sunday_from(int year, int month, int day)
{
	int64_t number = date_day_number(date_of_day(year, month, day));
	return number + ((3 - number) % 7 + 7) % 7;
}

bool date_is_american_summer(struct date date)
{
	bool recent = date.year >= 2007;
	int64_t hour = date_day_number(date) * 24 + date.hour;
	int64_t first = sunday_from(date.year, recent ? 3 : 4, recent ? 8 : 1);
	int64_t last =
		sunday_from(date.year, recent ? 11 : 10, recent ? 1 : 25);
	return hour >= first * 24 + 2 && hour < last * 24 + 2;
}

static bool read_fixed(span name, struct date_zone *zone)
{
	struct date_token tokens[12] = {0};
	for (size_t i = 0; i < 6; i++)
		token_read(&name, &tokens[i]);
	/* With nothing else in the text, "+1" and "-05:00" are no ranges. */
	struct time_parts time = {.offset_is_due = true};
	const struct date_token *end = form_match_zone(tokens, &time);
	if (end == tokens || end->type != TOKEN_EDGE)
		return false;
	zone->offset = time.offset;
	if (time.zone && !time.has_offset) {
		const struct date_meaning *meaning = token_meaning(
			time.zone, WORD_ZONE, ALL_LANGUAGES, NULL);
		zone->offset = meaning->value;
		zone->american_summer = meaning->summer;
	}
	return true;
}

/* The C library takes a name that it does not know for UTC, so look first. */
static bool read_place(span name)
{
	const char *folder = getenv("TZDIR");
	char setting[512];
	struct stat file;
	snprintf(setting, sizeof setting, ":%s/%.*s",
		 folder ? folder : "/usr/share/zoneinfo", SPAN_FORMAT(name));
	if (!name.size || !ascii_is_upper(*name.data) ||
	    stat(setting + 1, &file) || !S_ISREG(file.st_mode))
		return false;
	setenv("TZ", setting, 1);
	tzset();
	return true;
}

bool date_zone_read(span name, struct date_zone *zone)
{
	*zone = (struct date_zone){0};
	return read_fixed(name, zone) || (zone->is_place = read_place(name));
}

static int offset_at(const struct date_zone *zone, time_t moment)
{
	struct tm parts;
	if (zone->is_place && localtime_r(&moment, &parts))
		return (int)(parts.tm_gmtoff / 60);
	struct date winter = date_from_unix(moment, zone->offset);
	return zone->offset + 60 * (zone->american_summer && winter.precision &&
				    date_is_american_summer(winter));
}

struct date date_zone_apply(const struct date_zone *zone, struct date date)
{
	if (!zone || date.zoned || date.precision < DATE_MINUTE)
		return date;
	/* The first guess can be wrong only within hours of a change. */
	int64_t written = date_to_unix(date);
	int guess = offset_at(zone, written);
	date.offset = (int16_t)offset_at(zone, written - guess * 60);
	date.zoned = true;
	return date;
}

struct date date_zone_apply_named(span text, struct date date)
{
	if (date.zoned || date.precision < DATE_MINUTE)
		return date;
	span name = NO_SPAN;
	for (span word; (word = span_next_word(&text)).size;)
		name = word;
	/* With no dots, the name cannot lead out of the zones' folder. */
	struct date_zone zone = {.is_place = span_find_byte(name, '/') &&
					     !span_find_byte(name, '.') &&
					     read_place(name)};
	return date_zone_apply(zone.is_place ? &zone : NULL, date);
}

struct date date_zone_convert(const struct date_zone *zone, struct date date)
{
	if (!zone || !date.zoned)
		return date_zone_apply(zone, date);
	int64_t moment = date_to_unix(date);
	return date_truncate(date_from_unix(moment, offset_at(zone, moment)),
			     date.precision);
}
