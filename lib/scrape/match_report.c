#include "scrape/match_report.h"

#include <stdatomic.h>

#include "core/report.h"

enum progress { TRIED = 1, MATCHED = 2, EMITTED = 4, MISREAD = 8 };

/* How far each got, in any page. */
struct row_outcome {
	atomic_uint selector;
	atomic_uint *fields;
};

/* A row of NULL is the command line. */
static struct row_outcome *outcome_of(const struct match_report *report,
				      const struct template_row *row)
{
	size_t last = report->selection->templates.rows.count;
	return &report->rows[row ? row->index : last];
}

struct match_report match_report_start(const struct selection *selection)
{
	struct match_report report = {
		selection, xcalloc(selection->templates.rows.count + 1,
				   sizeof *report.rows)};
	vector_each(row, &selection->templates.rows)
		outcome_of(&report, row)->fields =
			xcalloc(row->fields.count, sizeof(atomic_uint));
	outcome_of(&report, NULL)->fields =
		xcalloc(selection->request.fields.count, sizeof(atomic_uint));
	return report;
}

void match_report_add_page(struct match_report *report,
			   const struct template_row *row, bool matched,
			   bool emitted)
{
	outcome_of(report, row && row->selector.data ? row : NULL)->selector |=
		TRIED | (matched ? MATCHED : 0) | (emitted ? EMITTED : 0);
}

void match_report_add_fields(struct match_report *report,
			     const struct template_row *row,
			     const struct plan *plan)
{
	atomic_uint *progress =
		outcome_of(report, row && row->fields.count ? row : NULL)
			->fields;
	vector_each(field, &plan->fields)
		*progress++ |= TRIED | (field->found ? MATCHED : 0) |
			       (field->misread ? MISREAD : 0);
}

/* What is wrong with a field, or NULL. */
static const char *field_trouble(unsigned progress)
{
	return progress == TRIED    ? "found nothing in any match"
	       : progress & MISREAD ? "is null where what it found is not of "
				      "its type"
				    : NULL;
}

static void report_row(const struct match_report *report,
		       const struct template_row *row)
{
	const char *path = report->selection->templates.path;
	const struct row_outcome *own = outcome_of(report, row);
	if (own->selector == TRIED)
		report_failure("%s: row %zu (%s): no page has a match for '%s'",
			       path, row->number, row->name.data,
			       row->selector.data);
	for (size_t i = 0; i < row->fields.count; i++)
		if (field_trouble(own->fields[i]))
			report_note("%s: row %zu (%s): field '%.*s=%.*s' %s",
				    path, row->number, row->name.data,
				    SPAN_FORMAT(row->fields.items[i].name),
				    SPAN_FORMAT(row->fields.items[i].value),
				    field_trouble(own->fields[i]));
}

static void report_command_line(const struct match_report *report)
{
	const struct selection *selection = report->selection;
	const struct plan_request *request = &selection->request;
	const struct row_outcome *own = outcome_of(report, NULL);
	unsigned overall = 0;
	for (const struct row_outcome *row = report->rows; row <= own; row++)
		overall |= row->selector;
	if (own->selector == TRIED && selection->suggest)
		report_failure(text_filter_is_empty(&selection->gather.filter)
				       ? "found nothing repeated to suggest"
				       : "found nothing repeated that passes "
					 "the search and filters");
	else if (own->selector == TRIED && request->mode && request->selector)
		report_failure("no page has %s at '%s'", request->mode->sought,
			       request->selector);
	else if (own->selector == TRIED && request->mode)
		report_failure("no page has %s", request->mode->sought);
	else if (own->selector == TRIED)
		report_failure("no page has a match for '%s'",
			       request->selector ? request->selector
						 : DEFAULT_SELECTOR);
	else if (overall == (TRIED | MATCHED) && selection->gather.limit)
		report_failure(text_filter_is_empty(&selection->gather.filter)
				       ? "no match has any text; ask for "
					 "--html, --field or -p @ATTR"
				       : "no match is left after the "
					 "search and filters");
	for (size_t i = 0; i < request->fields.count; i++)
		if (field_trouble(own->fields[i]))
			report_note("field '%s' %s", request->fields.items[i],
				    field_trouble(own->fields[i]));
}

void match_report_finish(struct match_report *report)
{
	const struct templates *templates = &report->selection->templates;
	vector_each(row, &templates->rows)
		report_row(report, row);
	report_command_line(report);
	for (size_t i = 0; i <= templates->rows.count; i++)
		free(report->rows[i].fields);
	free(report->rows);
}
