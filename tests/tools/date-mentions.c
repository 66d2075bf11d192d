/* Replaces each page with its mentions of dates, for tests/train/date.py. */
#include "core/cli/filter.h"
#include "extract/published/date_search.h"
#include "extract/published/dater.h"

static bool bare;

static const struct option_spec options[] = {
	{0, "bare", NULL, "ignore metadata and the address", .flag = &bare},
	{0},
};

static const struct command command = {
	.name = "date-mentions",
	.operands = "[FILE...]",
	.summary = "List the dates that pages mention, with their features.",
	.examples = "date-mentions pages.ndjson\n",
	.options = options,
};

static void add_mentions(const struct date_search *search, struct buffer *out)
{
	feature_column columns[DATE_FEATURE_LIMIT];
	size_t count = date_search_features(search, columns);
	buffer_add_byte(out, '[');
	for (size_t i = 0; i < search->count; i++) {
		const struct mention *mention = &search->mentions[i];
		buffer_add_string(out, i ? ",{\"date\":\"" : "{\"date\":\"");
		date_add_iso(out, mention->match.date);
		buffer_printf(out, "\",\"from_now\":%s,\"text\":",
			      mention->match.from_now ? "true" : "false");
		json_add_string(out, mention->name.size ? mention->name
							: mention->match.text);
		buffer_printf(out, ",\"eligible\":%s,\"features\":\"",
			      mention->eligible ? "true" : "false");
		for (size_t k = 0; k < count; k++)
			buffer_printf(out, "%02x", columns[k][i]);
		buffer_add_string(out, "\"}");
	}
	buffer_add_byte(out, ']');
}

static void process(struct job *job, struct record *record)
{
	struct dater *work = job->state;
	if (page_load(&work->page, record))
		return;
	metadata_read(&work->metadata, &work->page);
	title_find(&work->title, &work->metadata);
	if (bare) {
		work->page.declarations.count = 0;
		work->page.url = work->page.canonical = NO_SPAN;
		metadata_read(&work->metadata, &work->page);
	}
	page_dates_find(&work->dates, &work->page, &work->metadata,
			work->title.headline,
			&(struct date_context){.now = date_now()});
	const struct date_search *search = work->dates.search;
	work->reason.size = 0;
	add_mentions(search, &work->reason);
	span source = buffer_span(&work->page.document.source);
	record_remove(record, "html");
	record_set(record, "mentions", buffer_span(&work->reason));
	record_set_boolean(record, "declares", search->declares);
	record_set_boolean(record, "has_month",
			   search->address.date.precision == DATE_MONTH);
	record_set_boolean(
		record, "marked",
		span_find(source, span_of("datePublished")) ||
			span_find(source, span_of("published_time")));
	job_emit(job, record);
}

static void finish(void *settings, void *state)
{
	(void)settings;
	dater_free(state);
}

int main(int argc, char **argv)
{
	struct arguments arguments = options_parse(&command, argc, argv);
	filter_run(&(struct filter){PLAIN_PAGE, NULL, sizeof(struct dater),
				    process, .finish = finish},
		   &arguments);
	return report_status();
}
