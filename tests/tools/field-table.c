/* Prints the table of wash's own fields as the rows that wash(5) holds. */
#include <stdio.h>

#include "core/memory.h"
#include "core/record/fields.h"
#include "core/report.h"

static const struct {
	unsigned writers;
	const char *name;
} groups[] = {
	{BY_PAGE | BY_FOLLOWED | BY_PART | BY_TRUNCATED | BY_JSON | BY_ROBOTS |
		 BY_WARC,
	 "page"},
	{BY_FILE, "file"},
	{BY_POST, "post"},
	{BY_SECTION, "section"},
	{BY_LINK, "link"},
	{BY_ENTRY, "entry"},
	{BY_NUGGET, "nugget"},
	{BY_ROW, "row"},
	{BY_SUMMARY, "summary"},
	{BY_SUGGESTION, "suggestion"},
	{BY_ARTICLE | BY_MARKDOWN | BY_CONTENT, "article"},
	{BY_KEYWORDS | BY_QUALITY | BY_FINGERPRINT, "wash-keywords"},
	{BY_DATE | BY_DATE_REASON, "wash-date"},
	{BY_NEWS, "wash-isnews"},
	{BY_ARCHIVE, "archive"},
	{BY_FAILURE, "failure"},
	{BY_ANY, "any command"},
};

static void print_writers(const struct own_field *own)
{
	unsigned left = own->writers;
	const char *separator = "";
	if (!left)
		printf("only read");
	for (size_t i = 0; i < COUNT_OF(groups); i++) {
		if (!(left & groups[i].writers))
			continue;
		left &= ~groups[i].writers;
		printf("%s%s%s", separator, groups[i].name,
		       own->added_by & groups[i].writers ? "+" : "");
		separator = ", ";
	}
	if (left)
		die("%s: its writer has no name in %s", own->name, __FILE__);
}

int main(void)
{
	for (const struct own_field *own = own_fields; own->name; own++) {
		printf(".It Li %s Ta %c%c%c Ta ", own->name,
		       own->traits & FIELD_SHARED ? 's' : '-',
		       own->traits & FIELD_UNCOUNTED ? 'u' : '-',
		       own->traits & FIELD_SHOWN ? 'f' : '-');
		print_writers(own);
		putchar('\n');
	}
	return 0;
}
