/* The input is a selector, and then from the first line break a page. */
#include "fuzz.h"

#include "core/utf8.h"
#include "page/describe.h"
#include "web/select/css.h"

static void check_description(struct css_matcher *matcher,
			      struct document *document, node_id id)
{
	struct buffer text = {0}, error = {0};
	describe_element(&text, document, id);
	struct selector *selector = css_compile(buffer_span(&text), &error);
	require(selector);
	css_select(matcher, selector, document);
	require(matcher->matches.count == 1 && matcher->matches.items[0] == id);
	css_free(selector);
	buffer_free(&text);
}

static void check_matches(const struct selector *selector, span html)
{
	struct document document = {0};
	struct css_matcher matcher = {0}, other = {0};
	html_parse(&document, html);
	css_begin(&matcher, selector, &document);
	for (node_id root = 0; root < MINIMUM(document.nodes.count, 40);
	     root++) {
		if (html_tag(&document, root) == TAG_TEXT)
			continue;
		node_id first = css_first(&matcher, root);
		css_all(&matcher, root);
		require(first ==
			(matcher.matches.count ? matcher.matches.items[0] : 0));
		for (size_t i = 1; i < matcher.matches.count; i++)
			require(matcher.matches.items[i - 1] <
				matcher.matches.items[i]);
		if (first && !root)
			check_description(&other, &document,
					  *vector_last(&matcher.matches));
	}
	css_matcher_free(&matcher);
	css_matcher_free(&other);
	html_free(&document);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	span html = {(const char *)data, size}, source = span_cut(&html, '\n');
	struct buffer error = {0};
	struct selector *selector = css_compile(source, &error);
	require(!selector == !!error.size);
	if (selector && html.data && utf8_is_valid(html))
		check_matches(selector, html);
	css_free(selector);
	buffer_free(&error);
	return 0;
}
