/*
 * An expression, and then from the first line break a page. Cut into steps,
 * the expression must find what libxml2 finds when it is given the whole.
 */
#include "web/select/xpath.h"
#include "core/utf8.h"
#include "fuzz.h"

/* Each level of predicates multiplies libxml2's time by the page's size. */
enum { MOST_PREDICATES = 3, LONGEST_PAGE = 300, CONTEXTS = 12 };

/* Random bytes seldom spell these, so each byte past ASCII stands for one. */
static const char *const tokens[] = {
	"following-sibling::",
	"preceding-sibling::",
	"following::",
	"preceding::",
	"ancestor::",
	"descendant::",
	"descendant-or-self::",
	"self::",
	"parent::",
	"attribute::",
	"text()",
	"node()",
	"position()",
	"last()",
	"string(",
	"normalize-space(",
	"concat(",
	"contains(",
	"substring-after(",
	"[position()=1]",
	"not(",
	"count(",
	"id(",
	"name()",
	" and ",
	" or ",
	" div ",
	"[1]",
	"[2]",
	"//",
	"/..",
	"@id",
	"dt",
	"dd",
};

static bool expand(struct buffer *out, span line)
{
	size_t predicates = 0;
	for (size_t i = 0; i < line.size; i++) {
		unsigned char byte = (unsigned char)line.data[i];
		predicates += byte == '[';
		if (byte < 0x80)
			buffer_add_byte(out, (char)byte);
		else
			buffer_add_string(out, tokens[byte % COUNT_OF(tokens)]);
	}
	return predicates <= MOST_PREDICATES && !span_find_byte(line, 0);
}

static void require_same(const hit_list *first, const hit_list *second)
{
	require(first->count == second->count);
	for (size_t i = 0; i < first->count; i++) {
		struct hit a = first->items[i], b = second->items[i];
		require(a.element == b.element && span_equal(a.value, b.value));
	}
}

static void compare_on_page(struct xpath *cut, struct xpath *whole, span html)
{
	static struct document document;
	static struct xpath_tree tree;
	static hit_list found, expected;
	html_parse(&document, html);
	xpath_tree_reset(&tree, &document);
	for (node_id id = 0; id < MINIMUM(document.nodes.count, CONTEXTS); id++)
		for (int first_only = 0; first_only < 2; first_only++) {
			found.count = expected.count = 0;
			if (html_tag(&document, id) == TAG_TEXT ||
			    html_ancestor(&document, id, TAG_TEMPLATE) ||
			    xpath_find(whole, &tree, id, first_only, &expected))
				continue;
			require(!xpath_find(cut, &tree, id, first_only,
					    &found));
			require_same(&found, &expected);
		}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct buffer source, bracketed, error;
	span html = {(const char *)data, size}, line = span_cut(&html, '\n');
	source.size = bracketed.size = error.size = 0;
	if (!expand(&source, line) || !html.data || html.size > LONGEST_PAGE ||
	    !utf8_is_valid(html))
		return 0;
	struct xpath *cut = xpath_compile(buffer_span(&source), &error);
	require(!cut == !!error.size);
	/* What is in brackets is never cut. */
	buffer_printf(&bracketed, "(%s)", buffer_string(&source));
	struct xpath *whole = xpath_compile(buffer_span(&bracketed), &error);
	if (cut && whole)
		compare_on_page(cut, whole, html);
	xpath_free(cut);
	xpath_free(whole);
	return 0;
}
