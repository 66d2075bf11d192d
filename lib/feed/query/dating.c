#include "feed/query/dating.h"

#include "core/clock.h"
#include "feed/store/versions.h"

/* As seconds this would be the year 5138; as milliseconds it is 1973. */
#define LEAST_MILLISECONDS 1e11
#define LEAST_SECONDS 1e8

struct date_context dating_context(struct record *record)
{
	span url = record_text(record, "source");
	return (struct date_context){record_text(record, "language"),
				     url.size ? url
					      : record_text(record, "url")};
}

struct date dating_read(span value, struct record *record)
{
	struct date date = {0};
	double number;
	if (!value.data)
		return date;
	if (json_type(value) == JSON_STRING) {
		span text = json_text(value, &record->arena);
		if (date_parse_iso(text, &date))
			return date;
		struct date_context context = dating_context(record);
		date_parse(text, &context, &date);
	} else if (json_number(value, &number)) {
		if (number >= LEAST_MILLISECONDS)
			number /= 1000;
		if (number >= LEAST_SECONDS && number < LEAST_MILLISECONDS)
			date = date_from_unix((int64_t)number, 0);
		else
			date_parse_iso(value, &date);
	}
	return date;
}

/* Reading the clock for each date would take as long as parsing it. */
static bool is_future(int64_t seconds)
{
	static _Thread_local int64_t last_reading;
	if (seconds > last_reading)
		last_reading = clock_unix_ms() / 1000;
	return seconds > last_reading;
}

/* 1970 is no date either: it is what a program writes when it has none. */
static struct date read_past(span value, struct record *record)
{
	struct date date = dating_read(value, record);
	if (!date.precision)
		return date;
	int64_t seconds = date_to_unix(date);
	bool is_epoch = seconds > -DAY && seconds < DAY;
	return is_epoch || is_future(seconds) ? (struct date){0} : date;
}

struct date dating_of_version(struct record *record)
{
	span times[] = {record_get(record, "visited"), version_changed(record),
			record_get(record, "first_seen")};
	struct date date = {0};
	for (size_t i = 0; i < COUNT_OF(times) && !date.precision; i++)
		date = dating_read(times[i], record);
	return date;
}

struct date dating_first_seen(struct record *record)
{
	struct date date =
		dating_read(record_get(record, "first_seen"), record);
	if (!date.precision)
		date = dating_read(record_get(record, "visited"), record);
	if (!date.precision)
		date = dating_read(record_get(record, "timestamp"), record);
	if (!date.precision)
		date = dating_read(record_get(record, "timestamp_UTC"), record);
	return date;
}

struct dating dating_of(struct record *record)
{
	span published = record_get(record, "published");
	if (json_type(published) <= JSON_NULL)
		published = record_get(record, "date");
	struct dating dating = {
		read_past(published, record), dating_first_seen(record),
		read_past(record_get(record, "modified"), record)};
	if (!dating.modified.precision)
		dating.modified = read_past(version_changed(record), record);
	return dating;
}

static struct date earlier(struct date a, struct date b)
{
	if (!a.precision || !b.precision)
		return a.precision ? a : b;
	return date_to_unix(b) < date_to_unix(a) ? b : a;
}

void dating_merge(struct dating *dating, struct dating other)
{
	dating->published = earlier(dating->published, other.published);
	dating->seen = earlier(dating->seen, other.seen);
	if (dating_seconds(other.modified) > dating_seconds(dating->modified))
		dating->modified = other.modified;
}

struct date dating_updated(struct dating dating)
{
	/* Only its own date can show that `modified` is too early. */
	return dating_seconds(dating.modified) >
			       dating_seconds(dating.published)
		       ? dating.modified
		       : dating_date(dating);
}

int64_t dating_rank(struct dating dating)
{
	int64_t start = dating_seconds(dating_date(dating));
	if (dating.published.precision != DATE_DAY)
		return start;
	/* In the zones furthest west, the day ends 12 hours later. */
	int64_t seen = dating_seconds(dating.seen);
	return seen >= start && seen < start + DAY + 12 * HOUR
		       ? seen
		       : start + DAY - 1;
}
