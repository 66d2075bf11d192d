#include "feed/query/age.h"

#include "core/memory.h"
#include "feed/query/dating.h"
#include "text/date/date_scan.h"

enum { LONGEST_AGE = 48 };

/* Months and years vary, so each unit has its least and greatest length. */
static const struct unit {
	char names[32];
	int32_t least, most;
} units[] = {
	{"y yr yrs year years", 365 * DAY, 366 * DAY},
	{"mo mos month months", 28 * DAY, 31 * DAY},
	{"w wk wks week weeks", 7 * DAY, 7 * DAY},
	{"d day days", DAY, DAY},
	{"h hr hrs hour hours", HOUR, HOUR},
	{"m min mins minute minutes", MINUTE, MINUTE},
	{"s sec secs second seconds", 1, 1},
};

/* An age is rounded down, so it stands for a range of seconds. */
struct age {
	int64_t least, most;
};

static struct age age_of(int64_t count, const struct unit *unit)
{
	return (struct age){count * unit->least, (count + 1) * unit->most};
}

static bool read_short_form(span text, struct age *age)
{
	size_t digits = 0;
	while (digits < text.size && ascii_is_digit(text.data[digits]))
		digits++;
	span rest = span_skip(text, digits), name = span_next_word(&rest);
	rest = span_trim(rest);
	uint64_t count;
	if (digits > 4 ||
	    !span_read_number(span_head(text, digits), 10, &count) ||
	    (rest.size && !span_is_among(rest, "ago old")))
		return false;
	for (size_t i = 0; i < COUNT_OF(units); i++) {
		if (span_is_among(name, units[i].names)) {
			*age = age_of((int64_t)count, &units[i]);
			return true;
		}
	}
	return false;
}

/* In any language that dates are read in. Its unit is the largest that fits. */
static bool read_relative_date(span text, struct age *age)
{
	const struct date now = {2000, 1, 1, .precision = DATE_SECOND, true};
	struct date_locale locale = date_locale_of(&(struct date_context){0});
	struct date_match match;
	if (!date_read_value(text, &locale, now, &match) || !match.relative ||
	    !match.alone || !match.date.precision)
		return false;
	int64_t seconds = date_to_unix(now) - date_to_unix(match.date);
	for (size_t i = 0; seconds > 0 && i < COUNT_OF(units); i++) {
		int64_t count = seconds / units[i].least;
		if (count && seconds <= count * units[i].most) {
			*age = age_of(count, &units[i]);
			return true;
		}
	}
	*age = (struct age){0, match.date.precision > DATE_DAY ? HOUR : DAY};
	return !seconds;
}

static bool read_age(span text, struct age *age)
{
	text = span_trim(text);
	return text.size && text.size <= LONGEST_AGE &&
	       (read_short_form(text, age) || read_relative_date(text, age));
}

bool age_has_only_grown(span before, span after, int64_t seconds)
{
	/* Pages are cached, and runs take time. */
	const int64_t slack = 5 * MINUTE;
	struct age then, now;
	return read_age(before, &then) && read_age(after, &now) &&
	       now.least >= then.least &&
	       now.least <= then.most + seconds + slack &&
	       now.most >= then.least + seconds - slack;
}
