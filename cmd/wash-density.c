/* Replaces each page with its article. */
#include <stdatomic.h>

#include "core/cli/filter.h"
#include "core/cli/output.h"
#include "core/record/kind.h"
#include "extract/article.h"
#include "extract/body/explain.h"
#include "extract/join.h"
#include "extract/posts/posts.h"
#include "extract/section_records.h"
#include "page/shell.h"

enum { DEFAULT_SECTION_SIZE = 4000 };

static struct article_forms forms;
static bool keep_html, joins, wants_posts, explain;
static struct join join;
static const char *body, *templates, *sections;
static size_t section_size = DEFAULT_SECTION_SIZE;
static string_list removals;
static atomic_size_t page_count, postless_count;

struct worker {
	struct article article;
	struct posts posts;
	struct section_records sections;
};

static const struct option_spec options[] = {
	{0, "markdown", NULL, "add the body as Markdown",
	 .flag = &forms.markdown, .group = "Forms"},
	{0, "content", NULL, "add the body as clean HTML",
	 .flag = &forms.content},
	{0, "no-links", NULL, "keep only the words of links, in those two",
	 .flag = &forms.omits.links},
	{0, "no-images", NULL,
	 "keep only the captions of pictures, in those two",
	 .flag = &forms.omits.images},
	{0, "keep-html", NULL, "pass the page's html on", .flag = &keep_html},
	{0, "sections", "[=CHARS]",
	 "a record for each section, cut at 4000 characters", .text = &sections,
	 .group = "Records"},
	{0, "join", NULL, "make one record of the parts from wash-fetch --next",
	 .flag = &joins},
	{0, "posts", NULL,
	 "a record for each post of a thread, or each comment",
	 .flag = &wants_posts},
	{0, "body", "SELECTOR", "take these elements as the body",
	 .text = &body, .group = "Finding the body"},
	{0, "remove", "SELECTOR",
	 "take these out of the page first; may be repeated",
	 .list = &removals},
	{'t', "templates", "FILE", "read selectors for each site from CSV",
	 .text = &templates},
	{0, "explain", NULL, "write a page that shows what was kept, and why",
	 .flag = &explain},
	{0},
};

static const struct command command = {
	.name = "wash-density",
	.operands = "[FILE...]",
	.summary =
		"Find each page's article: title, text, images, author and date.",
	.examples =
		"curl -s https://example.com/story | wash-density -p markdown\n"
		"wash-fetch crawl.warc.gz | wash-density --markdown\n"
		"wash-density --sections=1500 --markdown --no-links manual.html\n"
		"wash-density --body '#story' --remove .promo saved.html\n"
		"wash-density --explain saved.html >why.html\n",
	.options = options,
	.takes = TAKES_JOBS | TAKES_PRINT | TAKES_KEEP_FAILED | TAKES_URL,
};

static void explain_first(struct job *job, struct article_reading *reading)
{
	static bool done;
	if (done)
		job_hint(job, "--explain shows only the first page");
	else
		body_explain(job->out, &reading->body, &reading->page,
			     &reading->title);
	done = true;
}

static void process_posts(struct job *job, struct record *record)
{
	const struct article_rules *rules = job->settings;
	struct worker *worker = job->state;
	const char *error = article_load(&worker->article, record, rules);
	if (error) {
		job_fail(job, "%s", error);
		return;
	}
	if (!keep_html)
		record_remove(record, "html");
	size_t count = posts_find(&worker->posts, &worker->article, record,
				  forms, rules->everywhere.body);
	for (size_t i = 0; i < count; i++)
		job_emit(job, posts_record(&worker->posts, i));
	page_count++;
	postless_count += !count;
}

static void report_postless(size_t postless, size_t pages)
{
	if (postless && postless == pages)
		report_failure("no page has any posts");
	else if (postless)
		report_note("%zu of %zu pages had no posts", postless, pages);
}

static void emit_sections(struct job *job, struct record *record,
			  bool is_plain_text)
{
	struct worker *worker = job->state;
	if (is_plain_text)
		section_records_begin_text(&worker->sections, record,
					   section_size);
	else
		section_records_begin(&worker->sections, &worker->article,
				      record, forms, section_size);
	while ((record = section_records_next(&worker->sections)))
		job_emit(job, record);
}

static void process(struct job *job, struct record *record)
{
	struct article *article = &((struct worker *)job->state)->article;
	if (!explain && record_holds_text_of_page(record)) {
		if (sections)
			emit_sections(job, record, true);
		else
			job_emit(job, record);
		return;
	}
	const char *error = article_find(article, record, job->settings);
	if (error) {
		job_fail(job, "%s", error);
		return;
	}
	if (article->rule_missed)
		job_hint(job,
			 "the body's selector matches nothing, so the body "
			 "was found by density");
	if (article->shown.body.type == PAGE_WALL &&
	    page_is_shell(&article->shown.page))
		job_hint(job, "the page is empty until its scripts run; "
			      "wash-fetch --render runs them");
	if (explain) {
		explain_first(job, &article->shown);
		return;
	}
	error = article_set_fields(article, record, forms);
	if (error) {
		job_fail(job, "%s", error);
		return;
	}
	if (article->missed_column)
		job_hint(
			job,
			"the template's selector for \"%s\" gives nothing, so it was not used",
			article->missed_column);
	if (!keep_html)
		record_remove(record, "html");
	if (sections)
		emit_sections(job, record, false);
	else if (!joins || !join_add_part(job->out, record))
		job_emit(job, record);
}

static void deliver(void *settings, span bytes)
{
	(void)settings;
	join_deliver(&join, bytes);
}

static void finish(void *settings, void *state)
{
	struct worker *worker = state;
	(void)settings;
	article_free(&worker->article);
	posts_free(&worker->posts);
	section_records_free(&worker->sections);
}

static void check_shape(void)
{
	const char *asked[] = {sections ? "--sections" : NULL,
			       wants_posts ? "--posts" : NULL,
			       joins && !explain ? "--join" : NULL,
			       explain ? "--explain" : NULL};
	const char *first = NULL;
	for (size_t i = 0; i < COUNT_OF(asked); i++) {
		if (first && asked[i])
			die("%s and %s cannot be used together", first,
			    asked[i]);
		first = first ? first : asked[i];
	}
	if ((forms.omits.links || forms.omits.images) && !forms.markdown &&
	    !forms.content)
		report_note(
			"text has no links or images; --no-links and --no-images are for --markdown and --content");
	uint64_t size;
	if (!sections || !*sections)
		return;
	if (!span_read_number(span_of(sections), 10, &size))
		die("--sections=%s: give a number of characters, or 0 for no limit",
		    sections);
	section_size = size ? size : SIZE_MAX;
}

int main(int argc, char **argv)
{
	struct arguments arguments = options_parse(&command, argc, argv);
	forms.markdown |= output_prints("markdown");
	forms.content |= output_prints("content");
	keep_html |= output_prints("html");
	check_shape();
	if (explain)
		arguments.jobs = 1;

	struct article_rules rules = {0};
	article_rules_load(&rules, body, removals.items, removals.count,
			   templates);
	struct filter filter = {.plain = PLAIN_PAGE,
				.settings = &rules,
				.state_size = sizeof(struct worker),
				.process =
					wants_posts ? process_posts : process,
				.deliver = joins && !explain ? deliver : NULL,
				.finish = finish};
	filter_run(&filter, &arguments);
	join_finish(&join);
	report_postless(postless_count, page_count);
	article_rules_free(&rules);
	return report_status();
}
