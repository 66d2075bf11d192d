#include "scrape/plan.h"

static void add_xpath_hint(struct buffer *error, span source, bool xpath)
{
	if (!xpath && (span_starts(source, "/") || span_starts(source, "./") ||
		       span_starts(source, "(/")))
		buffer_add_string(error, "\nFor XPath, add --xpath.");
}

static bool add_field(struct plan *plan, span name, span source, bool xpath,
		      struct buffer *error)
{
	name = span_trim(name);
	bool is_list = span_ends(name, "[]");
	name.size -= is_list ? 2 : 0;
	size_t start = error->size;
	buffer_printf(error, "field \"%.*s\": ", SPAN_FORMAT(name));
	if (!name.size || !source.data || span_find_byte(name, '[')) {
		buffer_add_string(
			error,
			"expected NAME=[SELECTOR][@ATTR], as in title=h3");
		return false;
	}
	/* wash-fetch's guards trust `source`, so a page must never fill it. */
	if (span_is(name, "source")) {
		buffer_add_string(
			error,
			"that name is kept for the page's address; choose another");
		return false;
	}
	struct table_entry *entry = table_add(&plan->names, name);
	if (entry->value++) {
		buffer_add_string(error, "the name is used twice");
		return false;
	}
	vector_push(&plan->fields, (struct plan_field){entry->key, is_list});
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

bool plan_compile(struct plan *plan, const struct plan_request *request,
		  const struct template_row *row, struct buffer *error)
{
	enum query_language language =
		request->xpath ? QUERY_EITHER : QUERY_CSS;
	if (row && row->selector.data) {
		plan->selector = row->selector;
	} else if (request->selector) {
		plan->selector = span_of(request->selector);
		language = request->xpath ? QUERY_XPATH : QUERY_CSS;
	} else {
		plan->selector = span_of(DEFAULT_SELECTOR);
	}
	size_t start = error->size;
	buffer_add_string(error, "bad selector: ");
	if (!query_compile(&plan->query, plan->selector, language, error)) {
		add_xpath_hint(error, plan->selector, request->xpath);
		return false;
	}
	if (!plan->query.selector && !plan->query.xpath) {
		buffer_add_string(error, "it names no element");
		return false;
	}
	error->size = start;
	return add_fields(plan, request, row, error);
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
	vector_each(field, &plan->fields)
		query_begin(&field->query, tree);
}

const char *plan_fault(const struct plan *plan)
{
	vector_each(field, &plan->fields)
		if (field->query.fault)
			return field->query.fault;
	return plan->query.fault;
}
