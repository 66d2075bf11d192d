/* The first line is a language; the rest is a value, a link and a page. */
#include "core/utf8.h"
#include "extract/published/dater.h"
#include "fuzz.h"
#include "text/date/url_date.h"

/* Whatever is found must be a real date, which can be written and read back. */
static void check(struct date date)
{
	static struct buffer text;
	struct date read;
	if (!date.precision)
		return;
	text.size = 0;
	date_add_iso(&text, date);
	require(date_parse_iso(buffer_span(&text), &read));
	require(read.precision == date.precision && !date_compare(read, date));
}

static void check_page(span html, const struct date_context *context)
{
	static struct dater work;
	page_parse(&work.page, html, NO_SPAN);
	title_find(&work.title, &work.page);
	page_dates_find(&work.dates, &work.page, work.title.headline, context);
	check(work.dates.published);
	check(work.dates.modified);
	work.reason.size = 0;
	page_dates_explain_published(&work.dates, &work.reason);
	page_dates_explain_modified(&work.dates, &work.reason);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	span text = {(const char *)data, size};
	struct date_context context = {span_cut(&text, '\n'), text,
				       date_from_unix(1773576000, 60)};
	struct date date;
	date_parse(text, &context, &date);
	check(date);
	struct date_locale locale = date_locale_of(&context);
	check(date_of_link(text, &locale).date);
	if (span_starts(text, "<") && utf8_is_valid(text))
		check_page(text, &context);
	return 0;
}
