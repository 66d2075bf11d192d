#include "date/date.h"

#include <stdio.h>
#include <time.h>

bool date_parse(span text, const struct date_context *context,
		struct date *date)
{
	(void)context;
	if (date_parse_iso(text, date))
		return true;
	char line[64];
	struct tm parts = {0};
	snprintf(line, sizeof line, "%.*s", SPAN_FORMAT(span_head(text, 63)));
	const char *rest = strptime(line, " %a, %d %b %Y %T", &parts);
	if (!rest)
		return false;
	strptime(rest, " %z", &parts);
	int offset = parts.tm_gmtoff / 60;
	*date = date_from_unix(timegm(&parts) - offset * 60, offset);
	return date->precision;
}
