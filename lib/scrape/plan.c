#include "scrape/plan.h"

#include "core/record/fields.h"

/* As they are written after a field's name and a colon. */
static const char *const value_type_names[VALUE_TYPE_COUNT] = {
	[VALUE_NUMBER] = "number",     [VALUE_DATE] = "date",
	[VALUE_IMAGE] = "image",       [VALUE_HTML] = "html",
	[VALUE_MARKDOWN] = "markdown",
};

static void add_xpath_hint(struct buffer *error, span source, bool xpath)
{
	if (!xpath && (span_starts(source, "/") || span_starts(source, "./") ||
		       span_starts(source, "(/")))
		buffer_add_string(error, "\nFor XPath, add --xpath.");
}

static bool cut_ending(span *name, const char *ending)
{
	bool ends = span_ends(*name, ending);
	name->size -= ends ? strlen(ending) : 0;
	return ends;
}

/* NAME, NAME:TYPE, and for a list either with [] after the name or the type. */
static struct plan_field read_name(span written)
{
	struct plan_field field = {span_trim(written)};
	field.is_list = cut_ending(&field.name, "[]");
	for (enum value_type type = VALUE_NUMBER;
	     type < VALUE_TYPE_COUNT && !field.type; type++) {
		span rest = field.name;
		if (cut_ending(&rest, value_type_names[type]) &&
		    cut_ending(&rest, ":")) {
			field.is_list |= cut_ending(&rest, "[]");
			field.name = span_trim(rest);
			field.type = type;
		}
	}
	return field;
}

static const char *name_fault(const struct plan *plan, span name, span source)
{
	if (!name.size || !source.data || span_find_byte(name, '['))
		return "expected NAME=[SELECTOR][@ATTR], as in title=h3";
	/* wash-fetch's guards trust `source`, so a page must never fill it. */
	if (span_is(name, "source"))
		return "that name is kept for the page's URL; choose another";
	if (field_is_bookkeeping(name))
		return "that name is kept for wash's own use; choose another";
	return table_find(&plan->names, name) ? "the name is used twice" : NULL;
}

static bool add_field(struct plan *plan, span name, span source, bool xpath,
		      struct buffer *error)
{
	struct plan_field field = read_name(name);
	size_t start = error->size;
	buffer_printf(error, "field \"%.*s\": ", SPAN_FORMAT(field.name));
	const char *fault = name_fault(plan, field.name, source);
	if (fault) {
		buffer_add_string(error, fault);
		return false;
	}
	field.name = table_add(&plan->names, field.name)->key;
	field.reads_page = span_starts(span_trim(source), "^");
	source = span_skip(span_trim(source), field.reads_page);
	vector_push(&plan->fields, field);
	if (!query_compile(&vector_last(&plan->fields)->query, source,
			   xpath ? QUERY_EITHER : QUERY_CSS, error)) {
		add_xpath_hint(error, source, xpath);
		return false;
	}
	error->size = start;
	return true;
}

static bool add_fields(struct plan *plan, const struct plan_request *request,
		       const struct template_row *row, struct buffer *error)
{
	if (row && row->fields.count) {
		vector_each(field, &row->fields)
			if (!add_field(plan, field->name, field->value,
				       request->xpath, error))
				return false;
		return true;
	}
	vector_each(field, &request->fields) {
		span source = span_of(*field), name = span_cut(&source, '=');
		if (!add_field(plan, name, source, request->xpath, error))
			return false;
	}
	return true;
}

static bool add_selector(struct plan *plan, span selector,
			 enum query_language language, struct buffer *error)
{
	size_t start = error->size;
	buffer_add_string(error, "bad selector: ");
	if (!query_compile(&plan->query, selector, language, error)) {
		add_xpath_hint(error, selector, language != QUERY_CSS);
		return false;
	}
	if (!query_selects(&plan->query)) {
		buffer_add_string(error, "it names no element");
		return false;
	}
	error->size = start;
	plan->scope = PLAN_MATCHES;
	return true;
}

/* Whether some field looks for an element, and none needs a match to read. */
static bool fields_describe_page(const struct plan *plan)
{
	bool reads_match = false, reads_page = false;
	vector_each(field, &plan->fields) {
		if (query_selects(&field->query) && !field->reads_page)
			return true;
		reads_page |= field->reads_page;
		reads_match |= !field->reads_page;
	}
	return reads_page && !reads_match;
}

bool plan_compile(struct plan *plan, const struct plan_request *request,
		  const struct template_row *row, struct buffer *error)
{
	if (!add_fields(plan, request, row, error))
		return false;
	if (row && row->selector.data &&
	    (!request->mode || request->mode->takes_selector))
		return add_selector(plan, row->selector,
				    request->xpath ? QUERY_EITHER : QUERY_CSS,
				    error);
	if (request->selector)
		return add_selector(plan, span_of(request->selector),
				    request->xpath ? QUERY_XPATH : QUERY_CSS,
				    error);
	plan->scope = PLAN_WHOLE_PAGE;
	return request->mode || fields_describe_page(plan) ||
	       add_selector(plan, span_of(DEFAULT_SELECTOR), QUERY_CSS, error);
}

void plan_free(struct plan *plan)
{
	query_free(&plan->query);
	vector_each(field, &plan->fields)
		query_free(&field->query);
	vector_free(&plan->fields);
	table_free(&plan->names);
	*plan = (struct plan){0};
}

void plan_begin(struct plan *plan, struct xpath_tree *tree)
{
	query_begin(&plan->query, tree);
	vector_each(field, &plan->fields) {
		query_begin(&field->query, tree);
		field->page_value = NO_SPAN;
	}
	query_all(&plan->query,
		  plan->scope == PLAN_MATCHES ? 0 : EXCERPT_OF_PAGE.last);
}

const char *plan_fault(const struct plan *plan)
{
	vector_each(field, &plan->fields)
		if (field->query.fault)
			return field->query.fault;
	return plan->query.fault;
}
