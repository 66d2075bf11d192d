#include "scrape/selection.h"

#include "core/cli/output.h"
#include "core/record/fields.h"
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

static const char *write_matches(struct job *job, struct record *record)
{
	struct match_report *outcome = job->settings;
	const struct selection *selection = outcome->selection;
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
	if (plan_fault(plan))
		return plan_fault(plan);
	match_report_add_page(outcome, row, plan->query.hits.count,
			      worker->gathering.kept.count);
	if (worker->gathering.kept.count)
		match_report_add_fields(outcome, row, plan);
	return NULL;
}

static void process(struct job *job, struct record *record)
{
	struct match_report *outcome = job->settings;
	const struct selection *selection = outcome->selection;
	struct worker *worker = job->state;
	const char *fault = page_load(&worker->page, record);
	if (fault) {
		job_fail(job, "%s", fault);
		return;
	}
	span source = buffer_span(&worker->page.document.source);
	if (span_starts(source, "http") && !span_find_byte(source, '<'))
		job_hint(job, "these look like addresses; wash-fetch turns "
			      "them into pages");
	fault = remove_elements(worker, selection);
	if (!fault && selection->page) {
		summary_make(&worker->summary, &worker->page, record);
		job_emit(job, &worker->summary.record);
	} else if (!fault && selection->suggest) {
		bool found = suggest(&worker->suggester, job, &worker->page,
				     &selection->gather);
		match_report_add_page(outcome, NULL, found, found);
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

/* Adds the names of the fields that the plan's records may have. */
static void add_field_names(struct table *names, const struct plan *plan,
			    const struct selection *selection)
{
	vector_each(field, &plan->fields)
		table_add(names, field->name);
	unsigned writer = selection->page      ? BY_SUMMARY
			  : selection->suggest ? BY_SUGGESTION
			  : plan->fields.count ? BY_ROW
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
		    table_find(names, path) ||
		    table_find(names, span_cut(&path, '.')))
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
	check_printed(&names, !selection->page && !selection->suggest);
	table_free(&names);
	finish(NULL, &worker);
}

void selection_run(const struct selection *selection,
		   const struct arguments *arguments)
{
	check_request(selection);
	struct match_report outcome = match_report_start(selection);
	struct filter filter = {
		.plain = PLAIN_PAGE,
		.settings = &outcome,
		.state_size = sizeof(struct worker),
		.process = process,
		.finish = finish,
	};
	filter_run(&filter, arguments);
	match_report_finish(&outcome);
}
