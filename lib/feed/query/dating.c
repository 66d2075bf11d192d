#include "feed/query/dating.h"

/* As seconds this would be the year 5138; as milliseconds it is 1973. */
#define LEAST_MILLISECONDS 1e11
#define LEAST_SECONDS 1e8

struct date dating_read(span value, struct arena *arena)
{
	struct date date = {0};
	double number;
	if (json_type(value) == JSON_STRING) {
		span text = json_text(value, arena);
		if (!date_parse_iso(text, &date))
			date_parse(text, NULL, &date);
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

struct dating dating_of(struct record *record)
{
	static const char sightings[][16] = {"first_seen", "visited",
					     "timestamp", "timestamp_UTC"};
	struct arena *arena = &record->arena;
	struct dating dating = {
		dating_read(record_get(record, "published"), arena)};
	for (size_t i = 0; i < COUNT_OF(sightings) && !dating.seen.precision;
	     i++)
		dating.seen =
			dating_read(record_get(record, sightings[i]), arena);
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
}
