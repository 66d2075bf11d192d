/* A shop's code for its product, where neither structured data nor a label
 * gives it. */
#include "extract/products/product.h"
#include "page/elements.h"
#include "web/html/text.h"

enum { SHORTEST = 5, LONGEST = 24, URL_LIMIT = 2048 };

/* Capitals and digits, with a few separators. */
static bool is_code(span text)
{
	size_t digits = 0, others = 0;
	if (text.size < SHORTEST || text.size > LONGEST)
		return false;
	for (size_t i = 0; i < text.size; i++) {
		digits += ascii_is_digit(text.data[i]);
		others += !ascii_is_digit(text.data[i]) &&
			  !ascii_is_upper(text.data[i]);
	}
	return digits && others < 2;
}

static bool is_in_url(span url, span code)
{
	const char *at = span_find(url, code);
	return at && at > url.data && !ascii_is_digit(at[-1]) &&
	       (at + code.size == span_end(url) ||
		!ascii_is_alnum(at[code.size]));
}

/* A `data-sku` around the headline; else a value that the URL has too. */
static span code_in_markup(const struct product_area *area, span url)
{
	const struct document *document = &area->page->document;
	span in_url = NO_SPAN;
	for (node_id id = document->body; id < area->end; id++) {
		for (size_t i = 0; i < html_node(document, id)->attribute_count;
		     i++) {
			const struct attribute *attribute =
				html_attribute_at(document, id, i);
			span value = html_attribute_value(document, attribute);
			span name = html_attribute_name(document, attribute);
			if (value.size < 3 || value.size > LONGEST ||
			    !(span_starts(name, "data-") ||
			      span_is(name, "value")))
				continue;
			if (span_ends(name, "sku") &&
			    !span_find_byte(value, '{') &&
			    html_contains(document, id, area->headline))
				return html_decode_value(&area->page->document,
							 value);
			if (!in_url.size && is_code(value) &&
			    is_in_url(url, value))
				in_url = value;
		}
	}
	return in_url;
}

/* Its products have been judged already. */
static bool is_json_ld(span script)
{
	return span_find(span_head(script, 200), span_of("\"@"));
}

/* The value of "sku" in the page's scripts: the only one, or else the one that
 * the title stands beside. */
static span code_in_scripts(struct page *page, span title)
{
	enum { NEAR = 300, COMPARED_SIZE = 16 };
	bool are_several = false;
	const struct document *document = &page->document;
	span key = span_of("\"sku\":"), found = NO_SPAN;
	vector_each(id, &page->declarations) {
		if (html_tag(document, *id) != TAG_SCRIPT ||
		    html_end(document, *id) == *id + 1 ||
		    is_json_ld(html_raw_text(document, *id + 1)))
			continue;
		span script = html_raw_text(document, *id + 1), rest = script;
		for (const char *at; (at = span_find(rest, key));) {
			rest = span_trim_start(
				span_between(at + key.size, span_end(rest)));
			span quoted =
				span_head(span_skip(rest, 1), LONGEST + 1);
			span value = span_cut(&quoted, '"');
			if (!rest.size || *rest.data != '"' || !quoted.data ||
			    !value.size || span_find_byte(value, '\\'))
				continue;
			size_t before =
				MINIMUM((size_t)(at - script.data), NEAR);
			if (title.size &&
			    span_find(span_head(span_between(at - before,
							     span_end(script)),
						before + NEAR),
				      span_head(title, COMPARED_SIZE)))
				return value;
			are_several |= found.size && !span_equal(found, value);
			found = value;
		}
	}
	return are_several ? NO_SPAN : found;
}

/* A parameter named for it, or else the last part of the path that is a code.
 */
static span code_in_url(struct url url)
{
	span query = url.query, path = url.path, found = NO_SPAN;
	while (query.size) {
		span value = span_cut(&query, '&'),
		     name = span_cut(&value, '=');
		if (value.size &&
		    span_is_among(name,
				  "sku skuid pid productid product_id itemid"))
			return value;
	}
	while (path.size) {
		span part = span_cut(&path, '/'), stem = span_cut(&part, '.');
		found = is_code(stem) ? stem : found;
	}
	return found;
}

span product_id_find(const struct product_area *area)
{
	struct page *page = area->page;
	span url = span_head(page_own_url(page), URL_LIMIT);
	span code = code_in_markup(area, url);
	if (!code.size)
		code = code_in_scripts(
			page,
			area->headline == page->document.body
				? NO_SPAN
				: html_text(&page->document, area->headline));
	return code.size ? code : code_in_url(url_split_written(url));
}
