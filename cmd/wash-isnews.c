/* Keeps the records whose link is a news story. */
#include "core/cli/filter.h"
#include "core/cli/output.h"
#include "core/record/claim.h"
#include "extract/links/barren_pages.h"
#include "extract/links/news.h"

static struct news_settings settings;
static bool invert, all, explain, quiet;
static string_list kept_parameters, bad_domains;

static const struct option_spec options[] = {
	{'v', "invert", NULL, "keep the links that are not stories",
	 .flag = &invert},
	{'a', "all", NULL, "keep everything; add news and news_score",
	 .flag = &all},
	{0, "explain", NULL, "as --all, and add news_reason", .flag = &explain},
	{'q', "quiet", NULL, "write nothing; the exit status answers",
	 .flag = &quiet},
	{0, "same-site", NULL, "only links on the site of their source",
	 .flag = &settings.same_site},
	{0, "keep-query", "NAME", "this parameter identifies a story",
	 .list = &kept_parameters},
	{0, "bad-domain", "DOMAIN", "nothing on this domain is a story",
	 .list = &bad_domains},
	{0},
};

static const struct command command = {
	.name = "wash-isnews",
	.operands = "[URL | FILE]...",
	.summary = "Keep the links that lead to news stories, without fetching "
		   "them.",
	.examples =
		"wash-fetch https://example.com/ | wash-select a | wash-isnews --same-site\n"
		"wash-isnews -p url urls.txt\n"
		"wash-isnews --explain https://example.com/2024/03/12/storm\n",
	.options = options,
	.takes = TAKES_JOBS | TAKES_PRINT | TAKES_KEEP_FAILED,
};

struct state {
	struct news_judge judge;
	struct buffer reason;
	struct barren_pages barren;
	size_t matches;
	enum news_rule rule; /* of the last record */
};

static size_t match_count;
static struct barren_pages barren;
static bool adds_score, adds_reason;

static void set_fields(struct state *state, struct record *record,
		       const struct news_verdict *verdict)
{
	struct claim claim = claim_begin(record, BY_NEWS);
	if (adds_score) {
		record_set_boolean(record, "news", verdict->is_news);
		record_set_decimal(record, "news_score", verdict->score, 3);
	}
	if (adds_reason) {
		state->reason.size = 0;
		news_add_reason(&state->reason, verdict);
		record_set_text(record, "news_reason",
				buffer_span(&state->reason));
	}
	claim_end(record, claim);
}

/* Returns whether the record is to be written. */
static bool judge(struct state *state, struct record *record)
{
	struct news_link link = news_link_of(record);
	struct news_verdict verdict =
		news_judge(&state->judge, &settings, &link);
	bool matches = verdict.is_news != invert;
	state->matches += matches || (all && !quiet);
	state->rule = verdict.rule;
	if (!quiet && !all && !invert)
		barren_pages_add(&state->barren, link.source, verdict.is_news);
	if (quiet || !(matches || all))
		return false;
	if (adds_score || adds_reason)
		set_fields(state, record, &verdict);
	return true;
}

static void process(struct job *job, struct record *record)
{
	struct state *state = job->state;
	if (judge(state, record))
		job_emit(job, record);
	if (state->rule == NEWS_RELATIVE)
		job_hint(job,
			 "a link must start with http:// or https://; give "
			 "wash-select a saved page's URL with --url");
	else if (state->rule == NEWS_NO_SOURCE)
		job_hint(job, "--same-site needs the source that wash-select "
			      "adds, and this record has none");
	else if (state->rule && record_holds_page(record) &&
		 !record_has(record, "href"))
		job_hint(job, "this is a page; to judge its links, put "
			      "wash-select a before this command");
}

static void finish(void *unused, void *thread_state)
{
	(void)unused;
	struct state *state = thread_state;
	match_count += state->matches;
	barren_pages_merge(&barren, &state->barren);
	news_judge_free(&state->judge);
	buffer_free(&state->reason);
}

static void judge_operand(const char *address)
{
	struct state state = {0};
	struct record record = {0};
	struct buffer out = {0};
	record_set_text(&record, "url", span_of(address));
	if (judge(&state, &record))
		output_add_record(&out, &record);
	if (state.rule == NEWS_NO_SOURCE)
		die("--same-site needs links from wash-select; a URL alone has no source");
	output_write(buffer_span(&out));
	buffer_free(&out);
	record_free(&record);
	finish(NULL, &state);
}

/* Returns the number of links that were judged. */
static size_t run(struct arguments arguments)
{
	const struct filter filter = {
		.plain = PLAIN_ADDRESSES,
		.state_size = sizeof(struct state),
		.process = process,
		.finish = finish,
	};
	if (!arguments.operand_count)
		return filter_run(&filter, &arguments);
	size_t count = 0;
	char **end = arguments.operands + arguments.operand_count;
	for (arguments.operand_count = 1; arguments.operands < end;
	     arguments.operands++) {
		if (strstr(*arguments.operands, "://")) {
			judge_operand(*arguments.operands);
			count++;
		} else {
			count += filter_run(&filter, &arguments);
		}
	}
	return count;
}

int main(int argc, char **argv)
{
	struct arguments arguments = options_parse(&command, argc, argv);
	all |= explain;
	if (all && invert)
		die("--invert leaves links out, and --all and --explain do not");
	adds_reason = explain || output_prints("news_reason");
	adds_score =
		all || output_prints("news") || output_prints("news_score");
	vector_each(name, &kept_parameters)
		news_keep_parameter(&settings, span_of(*name));
	vector_each(domain, &bad_domains)
		if (!news_add_bad_domain(&settings, span_of(*domain)))
			die("--bad-domain: \"%s\" is not a domain", *domain);

	bool had_input = run(arguments) > 0;
	barren_pages_report(&barren);
	news_settings_free(&settings);
	return had_input && !match_count ? EXIT_SOME_FAILED : report_status();
}
