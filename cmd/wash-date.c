#include "core/cli/filter.h"
#include "core/cli/output.h"
#include "extract/published/dater.h"
#include "text/date/date_scan.h"
#include "text/words/language.h"

static const char *since, *until, *now, *locale, *zone;
static bool keep_undated, explain;

static const struct option_spec options[] = {
	{0, "since", "DATE", "keep only records of this date or later",
	 .text = &since},
	{0, "until", "DATE", "keep only records of this date or earlier",
	 .text = &until},
	{0, "keep-undated", NULL, "let records with no date pass those two",
	 .flag = &keep_undated},
	{0, "now", "TIME",
	 "what \"yesterday\" counts from (default: the\n"
	 "record's visited, else the clock)",
	 .text = &now},
	{'l', "locale", "LANG",
	 "the language and region, such as en-GB, in\n"
	 "place of the record's or the page's",
	 .text = &locale},
	{0, "zone", "ZONE",
	 "for times that have none: +01:00, UTC or\nEurope/Oslo",
	 .text = &zone},
	{0, "explain", NULL, "add date_reason", .flag = &explain},
	{0},
};

static const struct command command = {
	.name = "wash-date",
	.operands = "[FILE...]",
	.summary =
		"Add published and modified to pages, nuggets or lines of text.",
	.examples =
		"curl -s https://example.com/story | wash-date -p published\n"
		"echo '4. März 2025, 14:30 Uhr' | wash-date --zone Europe/Berlin\n"
		"wash-date --since '2 days ago' news.ndjson\n",
	.options = options,
	.takes = TAKES_JOBS | TAKES_PRINT | TAKES_KEEP_FAILED | TAKES_URL,
};

struct settings {
	struct dater_options options;
	struct date_zone zone;
	struct date since, until;
};

static bool is_in_range(const struct settings *settings,
			const struct page_dates *dates)
{
	struct date first = settings->since, last = settings->until;
	struct date date =
		dates->published.precision ? dates->published : dates->modified;
	if (!date.precision)
		return keep_undated || (!first.precision && !last.precision);
	return (!first.precision || date_compare(date, first) >= 0) &&
	       (!last.precision || date_compare(date, last) <= 0);
}

static void process(struct job *job, struct record *record)
{
	const struct settings *settings = job->settings;
	struct dater *dating = job->state;
	const char *error = dater_run(dating, record, &settings->options);
	if (error) {
		job_fail(job, "%s", error);
		return;
	}
	if (dating->unread_field && !explain)
		job_hint(job,
			 "cannot read %s as a date, so it stays as it is; "
			 "--explain says why",
			 dating->unread_field);
	if (is_in_range(settings, &dating->dates))
		job_emit(job, record);
}

static void finish(void *settings, void *state)
{
	(void)settings;
	dater_free(state);
}

static struct date read_option(const char *name, const char *value,
			       const struct dater_options *dating)
{
	if (!value)
		return (struct date){0};
	struct date_context context = {.language = dating->language};
	struct date_locale words = date_locale_of(&context);
	struct date from = dating->now.precision ? dating->now : date_now();
	struct date_match match;
	if (date_read_value(span_of(value), &words,
			    date_zone_convert(dating->zone, from), &match) &&
	    !match.fault)
		return date_zone_apply(dating->zone, match.date);
	struct buffer cause = {0};
	match.text = span_of(value);
	date_explain_fault(&match, &cause);
	die("--%s: %s; try 2024-03-01 or \"2 days ago\"", name,
	    buffer_string(&cause));
}

int main(int argc, char **argv)
{
	struct arguments arguments = options_parse(&command, argc, argv);
	explain |= output_prints("date_reason");
	struct settings settings = {{span_of(locale), .explain = explain}};
	if (locale && !*language_of_tag(span_of(locale)).code)
		die("--locale: \"%s\" is not a language; try de or en-GB",
		    locale);
	if (zone && !date_zone_read(span_of(zone), &settings.zone))
		die("--zone: \"%s\" is not a known zone; try +01:00, UTC or "
		    "Europe/Oslo",
		    zone);
	settings.options.zone = zone ? &settings.zone : NULL;
	settings.options.now = read_option("now", now, &settings.options);
	settings.since = read_option("since", since, &settings.options);
	settings.until = read_option("until", until, &settings.options);
	if (since && until && date_compare(settings.since, settings.until) > 0)
		die("--since is later than --until");

	filter_run(&(struct filter){PLAIN_PAGE_OR_TEXTS, &settings,
				    sizeof(struct dater), process,
				    .finish = finish},
		   &arguments);
	return report_status();
}
