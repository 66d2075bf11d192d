#include "nugget/selection.h"

#include <stdatomic.h>

#include "nugget/nugget.h"
#include "nugget/suggest.h"
#include "nugget/summary.h"

/* How far a selector got, in any page. */
enum progress { TRIED = 1, MATCHED = 2, EMITTED = 4 };

struct run {
	const struct selection *selection;
	/* For each template row, and then for the command line. */
	atomic_uint *progress;
};

struct worker {
	struct page page;
	struct xpath_tree tree;
	VECTOR(struct query) removals;
	node_list removed;
	struct plan plan;
	const struct template_row *row; /* that the plan was compiled for */
	struct gathering gathering;
	struct nugget_writer writer;
	struct summary summary;
	struct suggester suggester;
};

static void compile_plan(struct plan *plan, const struct selection *selection,
			 const struct template_row *row)
{
	struct buffer error = {0};
	plan_free(plan);
	if (row)
		buffer_printf(&error,
			      "%s: row %zu: ", selection->templates.path,
			      row->number);
	if (!plan_compile(plan, &selection->request, row, &error))
		die("%s", buffer_string(&error));
	buffer_free(&error);
}

static void compile_removals(struct worker *worker,
			     const struct selection *selection)
{
	enum query_language language =
		selection->request.xpath ? QUERY_EITHER : QUERY_CSS;
	struct buffer error = {0};
	while (worker->removals.count < selection->removals.count) {
		const char *source =
			selection->removals.items[worker->removals.count];
		vector_push(&worker->removals, (struct query){0});
		if (!query_compile(vector_last(&worker->removals),
				   span_of(source), language, &error))
			die("--remove: %s", buffer_string(&error));
		if (vector_last(&worker->removals)->attribute)
			die("--remove: only elements can be removed");
	}
}

/* Returns NULL, or why XPath failed. */
static const char *remove_elements(struct worker *worker,
				   const struct selection *selection)
{
	compile_removals(worker, selection);
	vector_each(query, &worker->removals) {
		xpath_tree_reset(&worker->tree, &worker->page.document);
		query_begin(query, &worker->tree);
		query_all(query, 0);
		if (query->fault)
			return query->fault;
		worker->removed.count = 0;
		vector_each(hit, &query->hits)
			if (hit->element && !hit->value.data)
				vector_push(&worker->removed, hit->element);
		if (worker->removed.count)
			page_remove(&worker->page, worker->removed.items,
				    worker->removed.count);
	}
	return NULL;
}

static void note_progress(struct run *run, const struct template_row *row,
			  bool matched, bool emitted)
{
	size_t index = row && row->selector.data
			       ? row->index
			       : run->selection->templates.rows.count;
	run->progress[index] |=
		TRIED | (matched ? MATCHED : 0) | (emitted ? EMITTED : 0);
}

static const char *write_matches(struct job *job, struct record *record)
{
	struct run *run = job->settings;
	const struct selection *selection = run->selection;
	struct worker *worker = job->state;
	struct plan *plan = &worker->plan;
	const struct template_row *row =
		templates_for_page(&selection->templates, record);
	if (!plan->selector.data || row != worker->row)
		compile_plan(plan, selection, row);
	worker->row = row;
	xpath_tree_reset(&worker->tree, &worker->page.document);
	plan_begin(plan, &worker->tree);
	query_all(&plan->query, 0);
	gather(&worker->gathering, &selection->gather, &worker->page,
	       &plan->query.hits, plan->fields.count);
	worker->writer.page = &worker->page;
	worker->writer.plan = plan;
	worker->writer.template =
		row ? row->name : record_text(record, "template");
	worker->writer.adds_html = selection->html;
	nuggets_write(&worker->writer, job, &worker->gathering);
	if (!plan_fault(plan))
		note_progress(run, row, plan->query.hits.count,
			      worker->gathering.kept.count);
	return plan_fault(plan);
}

static void process(struct job *job, struct record *record)
{
	struct run *run = job->settings;
	const struct selection *selection = run->selection;
	struct worker *worker = job->state;
	const char *fault = page_load(&worker->page, record);
	if (fault) {
		job_fail(job, "%s", fault);
		return;
	}
	fault = remove_elements(worker, selection);
	if (!fault && selection->page) {
		summary_make(&worker->summary, &worker->page, record);
		job_emit(job, &worker->summary.record);
	} else if (!fault && selection->suggest) {
		bool found = suggest(&worker->suggester, job, &worker->page,
				     &selection->gather);
		note_progress(run, NULL, found, found);
	} else if (!fault) {
		fault = write_matches(job, record);
	}
	if (fault)
		job_fail(job, "XPath: %s", fault);
}

static void finish(void *settings, void *state)
{
	struct worker *worker = state;
	(void)settings;
	xpath_tree_free(&worker->tree);
	page_free(&worker->page);
	vector_each(query, &worker->removals)
		query_free(query);
	vector_free(&worker->removals);
	vector_free(&worker->removed);
	plan_free(&worker->plan);
	gathering_free(&worker->gathering);
	nugget_writer_free(&worker->writer);
	summary_free(&worker->summary);
	suggester_free(&worker->suggester);
}

/* A bad selector is refused before any input is waited for. */
static void check_selectors(const struct selection *selection)
{
	struct worker worker = {0};
	compile_removals(&worker, selection);
	compile_plan(&worker.plan, selection, NULL);
	vector_each(row, &selection->templates.rows)
		compile_plan(&worker.plan, selection, row);
	finish(NULL, &worker);
}

static void report_barren(const struct run *run)
{
	const struct selection *selection = run->selection;
	const struct templates *templates = &selection->templates;
	bool emitted = false, matched = false;
	vector_each(row, &templates->rows)
		if (run->progress[row->index] == TRIED)
			report_failure("%s: row %zu (%s): no page has a "
				       "match for '%s'",
				       templates->path, row->number,
				       row->name.data, row->selector.data);
	for (size_t i = 0; i <= templates->rows.count; i++) {
		matched |= run->progress[i] & MATCHED;
		emitted |= run->progress[i] & EMITTED;
	}
	const char *selector = selection->request.selector;
	if (run->progress[templates->rows.count] == TRIED && selection->suggest)
		report_failure("found nothing repeated to suggest");
	else if (run->progress[templates->rows.count] == TRIED)
		report_failure("no page has a match for '%s'",
			       selector ? selector : DEFAULT_SELECTOR);
	else if (matched && !emitted && selection->gather.limit)
		report_failure(sieve_is_empty(&selection->gather.sieve)
				       ? "no match has any text; ask for "
					 "--html, --field or -p @ATTR"
				       : "no match is left after the "
					 "search and filters");
}

void selection_run(const struct selection *selection,
		   const struct arguments *arguments)
{
	check_selectors(selection);
	struct run run = {selection,
			  xcalloc(selection->templates.rows.count + 1,
				  sizeof *run.progress)};
	struct filter filter = {
		.plain = PLAIN_PAGE,
		.settings = &run,
		.state_size = sizeof(struct worker),
		.process = process,
		.finish = finish,
	};
	filter_run(&filter, arguments);
	report_barren(&run);
	free(run.progress);
}
