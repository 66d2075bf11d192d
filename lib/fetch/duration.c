#include "fetch/duration.h"

#include "core/memory.h"

static const struct {
	char names[32];
	int32_t milliseconds;
} units[] = {
	{"ms msec milliseconds", 1},
	{"s sec secs second seconds", 1000},
	{"m min mins minute minutes", 60 * 1000},
	{"h hr hour hours", 3600 * 1000},
	{"d day days", 24 * 3600 * 1000},
};

static size_t take_digits(span *rest, double *number)
{
	size_t count = 0;
	for (; rest->size && ascii_is_digit(*rest->data); count++) {
		*number = *number * 10 + (*rest->data - '0');
		*rest = span_skip(*rest, 1);
	}
	return count;
}

const char *duration_parse(span text, int64_t *milliseconds)
{
	double number = 0, unit = 0;
	size_t places = 0;
	text = span_trim(text);
	size_t digits = take_digits(&text, &number);
	bool has_comma = span_starts(text, ",");
	if (has_comma || span_starts(text, ".")) {
		text = span_skip(text, 1);
		places = take_digits(&text, &number);
	}
	for (size_t i = 0; i < places; i++)
		number /= 10;
	text = span_trim(text);
	for (size_t i = 0; text.size && i < COUNT_OF(units); i++)
		if (span_is_among(text, units[i].names))
			unit = units[i].milliseconds;

	if (!(digits + places) || (text.size && !unit))
		return "not a time such as 500ms, 2s or 5m";
	if (has_comma && places == 3)
		return "ambiguous: the comma may part thousands or decimals";
	if (!unit && number > 0 && number < 20)
		return "ambiguous: add ms for milliseconds or s for seconds";
	number *= unit ? unit : 1;
	if (number > 1e12)
		return "too long a time";
	*milliseconds = (int64_t)(number + 0.5); // NOLINT: never negative
	return NULL;
}
