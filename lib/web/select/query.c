#include "web/select/query.h"

/* The NAME of a closing @NAME, or absent. */
static span closing_attribute(span source)
{
	size_t start = source.size;
	while (start && !ascii_is_space(source.data[start - 1]) &&
	       !strchr("@\\[]()'\",=/", source.data[start - 1]))
		start--;
	span before = span_head(source, start);
	if (start == source.size || !span_ends(before, "@") ||
	    span_ends(before, "\\@"))
		return NO_SPAN;
	return span_skip(source, start);
}

static bool compile_parts(struct query *query, span source, bool is_xpath,
			  struct buffer *error)
{
	span attribute = closing_attribute(source);
	if (attribute.data)
		source = span_trim(
			span_between(source.data, attribute.data - 1));
	if (source.size && is_xpath)
		query->xpath = xpath_compile(source, error);
	else if (source.size)
		query->selector = css_compile(source, error);
	if (source.size && !query->xpath && !query->selector)
		return false;
	if (attribute.data) {
		struct buffer name = {0};
		buffer_add_lower(&name, attribute);
		query->attribute = (char *)buffer_string(&name);
	}
	return true;
}

bool query_compile(struct query *query, span source,
		   enum query_language language, struct buffer *error)
{
	source = span_trim(source);
	if (language == QUERY_CSS)
		return compile_parts(query, source, false, error);
	struct buffer ignored = {0};
	bool compiled = (language == QUERY_EITHER &&
			 compile_parts(query, source, false, &ignored)) ||
			(query->xpath = xpath_compile(source, &ignored)) ||
			compile_parts(query, source, true, error);
	buffer_free(&ignored);
	return compiled;
}

void query_free(struct query *query)
{
	css_free(query->selector);
	xpath_free(query->xpath);
	free(query->attribute);
	css_matcher_free(&query->matcher);
	vector_free(&query->hits);
	*query = (struct query){0};
}

void query_begin(struct query *query, struct xpath_tree *tree)
{
	query->tree = tree;
	query->fault = NULL;
	if (query->selector)
		css_begin(&query->matcher, query->selector, tree->document);
}

static void take_attributes(struct query *query)
{
	size_t kept = 0;
	vector_each(hit, &query->hits) {
		span value = html_attribute(query->tree->document, hit->element,
					    query->attribute);
		if (value.data)
			query->hits.items[kept++] = (struct hit){
				hit->element, value, query->attribute};
	}
	query->hits.count = kept;
}

/* Returns whether anything was found, with the attribute or without. */
static bool find(struct query *query, node_id root, bool first_only)
{
	query->hits.count = 0;
	if (query->selector) {
		if (first_only)
			css_first(&query->matcher, root);
		else
			css_all(&query->matcher, root);
		vector_each(id, &query->matcher.matches)
			vector_push(&query->hits, (struct hit){*id});
	} else if (!query->xpath) {
		vector_push(&query->hits, (struct hit){root});
	} else if (!query->fault) {
		query->fault = xpath_find(query->xpath, query->tree, root,
					  first_only, &query->hits);
	}
	bool found = query->hits.count;
	query->hits.count = first_only ? found : query->hits.count;
	if (query->attribute)
		take_attributes(query);
	return found;
}

void query_all(struct query *query, node_id root)
{
	find(query, root, false);
}

const struct hit *query_first(struct query *query, node_id root)
{
	if (find(query, root, true) && !query->hits.count)
		find(query, root, false);
	return query->hits.count ? query->hits.items : NULL;
}
