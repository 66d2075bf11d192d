#include "scrape/selection.h"

#include "core/cli/output.h"
#include "core/record/kind.h"
#include "scrape/match_report.h"
#include "scrape/nugget.h"
#include "scrape/suggest.h"
#include "scrape/summary.h"

struct worker {
	struct page page;
	struct xpath_tree tree;
	VECTOR(struct query) removals;
	node_list removed;
	struct plan plan;
	const struct template_row *row; /* that the plan was compiled for */
	struct gathering gathering;
	struct row_writer writer;
	struct uuid_source uuids;
	struct mode_work work;
	struct summary summary;
	struct suggester suggester;
	struct wall_check wall_check;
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

/* Makes the plan and the writer ready for the page. */
static void begin_page(struct worker *worker, const struct selection *selection,
		       struct record *record)
{
	struct row_writer *writer = &worker->writer;
	struct plan *plan = &worker->plan;
	const struct template_row *row =
		templates_for_page(&selection->templates, record);
	if (!plan->scope || row != worker->row)
		compile_plan(plan, selection, row);
	worker->row = row;
	xpath_tree_reset(&worker->tree, &worker->page.document);
	plan_begin(plan, &worker->tree);
	writer->page = &worker->page;
	writer->plan = plan;
	writer->template = row ? row->name : record_text(record, "template");
	writer->adds_html = selection->html;
	row_writer_begin(writer, record);
	bool makes_rows = plan->fields.count || selection->request.mode;
	if (selection->keep)
		kept_columns_read(&writer->kept, record,
				  makes_rows ? 0 : BY_NUGGET);
}

static struct page_outcome write_matches(struct job *job,
					 const struct selection *selection)
{
	struct worker *worker = job->state;
	struct plan *plan = &worker->plan;
	gather(&worker->gathering, &selection->gather, &worker->page,
	       &plan->query.hits, plan->fields.count);
	if (plan->fields.count)
		row_writer_emit_matches(&worker->writer, job,
					&worker->gathering);
	else
		nuggets_write(&worker->writer, job, &worker->gathering,
			      &worker->uuids);
	return (struct page_outcome){plan->query.hits.count,
				     worker->gathering.kept.count};
}

static struct page_outcome write_mode(struct job *job,
				      const struct selection *selection,
				      struct record *record)
{
	const struct mode *mode = selection->request.mode;
	struct worker *worker = job->state;
	struct mode_work *work = &worker->work;
	if (!work->state)
		work->state = xcalloc(1, mode->state_size);
	work->page = &worker->page;
	work->input = record;
	work->wall_check = &worker->wall_check;
	work->fault = NULL;
	work->argument = selection->request.mode_argument;
	work->matches = worker->plan.scope == PLAN_MATCHES
				? &worker->plan.query.hits
				: NULL;
	struct page_outcome outcome = row_writer_emit_mode(
		&worker->writer, job, mode, work, &selection->gather);
	if (work->fault)
		job_fail(job, "%s", work->fault);
	return outcome;
}

/* The pages before it had matches, so the run as a whole would say nothing. */
static void report_empty_part(struct job *job)
{
	struct worker *worker = job->state;
	span url = worker->page.url;
	if (wall_check_page(&worker->wall_check, &worker->page))
		job_fail(job, "%.*s: " WALL_MESSAGE, SPAN_FORMAT(url));
	else
		report_note("%.*s: this later page of a chain gave nothing",
			    SPAN_FORMAT(url));
}

/* Returns NULL, or why XPath failed. */
static const char *write_records(struct job *job, struct record *record)
{
	struct match_report *report = job->settings;
	const struct selection *selection = report->selection;
	struct worker *worker = job->state;
	begin_page(worker, selection, record);
	struct page_outcome outcome =
		selection->request.mode ? write_mode(job, selection, record)
					: write_matches(job, selection);
	if (plan_fault(&worker->plan))
		return plan_fault(&worker->plan);
	if (!outcome.found && !worker->work.fault &&
	    record_is_later_page(record))
		report_empty_part(job);
	match_report_add_page(report, worker->row, outcome.found,
			      outcome.emitted);
	if (outcome.emitted)
		match_report_add_fields(report, worker->row, &worker->plan);
	return NULL;
}

static void process(struct job *job, struct record *record)
{
	struct match_report *report = job->settings;
	const struct selection *selection = report->selection;
	struct worker *worker = job->state;
	const char *fault = page_load(&worker->page, record);
	if (fault) {
		job_fail(job, "%s", fault);
		return;
	}
	span source = buffer_span(&worker->page.document.source);
	if (span_starts(source, "http") && !span_find_byte(source, '<'))
		job_hint(job, "these look like URLs; wash-fetch turns "
			      "them into pages");
	if (wall_check_front_page(&worker->wall_check, &worker->page, record))
		report_note("%.*s: " WALL_MESSAGE,
			    SPAN_FORMAT(worker->page.url));
	fault = remove_elements(worker, selection);
	if (!fault && selection->page) {
		summary_make(&worker->summary, &worker->page, record);
		job_emit(job, &worker->summary.record);
	} else if (!fault && selection->suggest) {
		bool found = suggest(&worker->suggester, job, &worker->page,
				     record, &selection->gather);
		match_report_add_page(report, NULL, found, found);
	} else if (!fault) {
		fault = write_records(job, record);
	}
	if (fault)
		job_fail(job, "XPath: %s", fault);
}

static void finish(void *settings, void *state)
{
	struct worker *worker = state;
	const struct match_report *report = settings;
	if (worker->work.state)
		report->selection->request.mode->free(worker->work.state);
	free(worker->work.state);
	vector_free(&worker->work.rows);
	xpath_tree_free(&worker->tree);
	page_free(&worker->page);
	vector_each(query, &worker->removals)
		query_free(query);
	vector_free(&worker->removals);
	vector_free(&worker->removed);
	plan_free(&worker->plan);
	gathering_free(&worker->gathering);
	row_writer_free(&worker->writer);
	summary_free(&worker->summary);
	wall_check_free(&worker->wall_check);
	suggester_free(&worker->suggester);
}

/* Adds the names of the fields that the plan's records may have. */
static void add_field_names(struct table *names, const struct plan *plan,
			    const struct selection *selection)
{
	vector_each(field, &plan->fields)
		table_add(names, field->name);
	const struct mode *mode = selection->request.mode;
	span columns = span_of(mode ? mode->columns : NULL);
	for (span name; (name = span_next_word(&columns)).size;)
		table_add(names, name);
	unsigned writer = selection->page              ? BY_SUMMARY
			  : selection->suggest         ? BY_SUGGESTION
			  : mode || plan->fields.count ? BY_ROW
						       : BY_NUGGET;
	for (const struct own_field *own = own_fields; own->name; own++)
		if (own->writers & writer)
			table_add(names, span_of(own->name));
}

/* A misspelt name would print nothing but empty lines. */
static void check_printed(const struct table *names, bool has_attributes)
{
	const char *printed;
	for (size_t i = 0; (printed = output_printed_field(i)); i++) {
		span path = span_of(printed);
		if ((*printed == '@' && has_attributes) ||
		    table_find(names, path))
			continue;
		span first = span_cut(&path, '.');
		if (table_find(names, first) || field_is_bookkeeping(first))
			continue;
		struct buffer known = {0};
		vector_each(name, &names->entries)
			buffer_printf(&known, "%s%s", known.size ? ", " : "",
				      name->key.data);
		report_note("--print: there is no field '%s', only %s%s",
			    printed, buffer_string(&known),
			    has_attributes ? " and @ATTR" : "");
		buffer_free(&known);
	}
}

/* A bad selector is refused before any input is waited for. */
static void check_request(const struct selection *selection)
{
	struct worker worker = {0};
	struct table names = {0};
	compile_removals(&worker, selection);
	compile_plan(&worker.plan, selection, NULL);
	add_field_names(&names, &worker.plan, selection);
	vector_each(row, &selection->templates.rows) {
		compile_plan(&worker.plan, selection, row);
		add_field_names(&names, &worker.plan, selection);
	}
	const struct mode *mode = selection->request.mode;
	if (!selection->keep && (!mode || mode->columns))
		check_printed(&names, !selection->page && !selection->suggest);
	table_free(&names);
	finish(&(struct match_report){selection}, &worker);
}

void selection_run(const struct selection *selection,
		   const struct arguments *arguments)
{
	check_request(selection);
	struct match_report report = match_report_start(selection);
	struct filter filter = {
		.plain = PLAIN_PAGE,
		.settings = &report,
		.state_size = sizeof(struct worker),
		.process = process,
		.finish = finish,
	};
	filter_run(&filter, arguments);
	match_report_finish(&report);
}
