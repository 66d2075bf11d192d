#include "unit.h"

#include <stdio.h>

#include "page/describe.h"
#include "page/roles/name_kind.h"
#include "web/select/query.h"

static struct document document;
static struct xpath_tree tree;
static struct buffer got, error;

static void load(const char *html)
{
	html_parse(&document, span_of(html));
	xpath_tree_reset(&tree, &document);
}

static struct query compile(const char *source, enum query_language language)
{
	struct query query = {0};
	error.size = 0;
	if (!query_compile(&query, span_of(source), language, &error))
		fail_msg("%s", buffer_string(&error));
	query_begin(&query, &tree);
	return query;
}

static node_id find(const char *selector)
{
	struct query query = compile(selector, QUERY_CSS);
	const struct hit *hit = query_first(&query, 0);
	node_id id = hit ? hit->element : 0;
	query_free(&query);
	assert_true(id);
	return id;
}

/* The ids of the matches, run together. */
static span ids_under(node_id root, const char *selector)
{
	struct query query = compile(selector, QUERY_CSS);
	query_all(&query, root);
	got.size = 0;
	vector_each(hit, &query.hits)
		buffer_add(&got, html_attribute(&document, hit->element, "id"));
	query_free(&query);
	return buffer_span(&got);
}

#define assert_matches(selector, ids) assert_span(ids_under(0, selector), ids)

TEST(attributes_and_case)
{
	load("<!doctype html><p id=a class='Big x' title='A&amp;b c' "
	     "lang=EN-us>"
	     "<input id=b type=TEXT data-k=''>"
	     "<My-Tag id=c class=1:2></My-Tag>");
	assert_matches(".Big", "a");
	assert_matches(".big, #A", "");
	assert_matches(
		"[title='A&b c'][title^='a&' i][title$=C I][title*='&B' i]",
		"a");
	assert_matches("[title~='A&b'][*|lang|=en]", "a");
	assert_matches("[type=text]", "b");
	assert_matches("[type=text s], [data-k^=''], [data-k*=''], [title~='']",
		       "");
	assert_matches("my-TAG.\\31\\:2", "c");
	assert_matches("P/* x */>/**/[data-k='\\\n']", "b");
	assert_matches(":lang(de, 'en')", "abc");
	load("<p id=a class=Big>");
	assert_matches(".big#A", "a");
}

TEST(places_as_jquery_counts_them)
{
	load("<ul><li id=a><li id=b class=x></ul>"
	     "<ul id=u><li id=c class=x><li id=d></ul>");
	assert_matches("li:first", "a");
	assert_matches("li:last", "d");
	assert_matches("li:eq(2), li:eq(-3)", "bc");
	assert_matches("li:eq(4), li:eq(-5), li:gt(9)", "");
	assert_matches("li:gt(0):lt(2)", "bc");
	assert_matches("li:not(:first):not(:last)", "bc");
	assert_matches("li.x:first", "b");
	assert_matches("li:first.x", "");
	assert_matches("ul:last li:first", "c");
	assert_matches("li:not(ul:first *)", "cd");
	assert_span(ids_under(find("#u"), "li:first"), "c");
	assert_span(ids_under(find("#a"), "~ li:last"), "b");
}

TEST(contains_reads_what_a_reader_sees)
{
	load("<div id=a><p id=b>New\n <b id=c>York</b>&nbsp;(NY)</p>"
	     "<p id=d>city"
	     "<script id=e>secret</script> hall</p></div>");
	assert_matches(":contains('New  York')", "ab");
	assert_matches(":contains(York (NY) )", "ab");
	assert_matches(":contains(' York')", "ab");
	assert_matches(":contains(') city hall')", "a");
	assert_matches(":contains(secret)", "e");
	assert_matches(":contains(york)", "");
	assert_matches("p:contains('')", "bd");
}

TEST(scope_and_templates)
{
	load("<dl id=l><dt id=a><b id=b></b><dd id=c><b id=d></b><dd id=e>"
	     "<template id=t><b id=f></b></template></dl>");
	node_id term = find("#a");
	assert_span(ids_under(term, ":scope"), "a");
	assert_span(ids_under(term, "dl b"), "b");
	assert_span(ids_under(term, "+ dd b, > b, b"), "bd");
	assert_span(ids_under(term, "~ dd"), "ce");
	assert_span(ids_under(term, ":scope.no ~ dd, + * + * + *"), "");
	assert_span(ids_under(find("#l"), "b:not(:scope > dt > *)"), "d");
	assert_matches("b", "bd");
	assert_matches("dd:has(b)", "c");
	assert_matches("template:empty", "t");
}

TEST(form_states)
{
	load("<fieldset id=a disabled><legend><input id=b required></legend>"
	     "<p><input id=c></p></fieldset>"
	     "<textarea id=d readonly></textarea>");
	assert_matches(":disabled", "ac");
	assert_matches(":enabled", "bd");
	assert_matches(":required:read-write", "b");
	assert_matches(":optional:read-only", "cd");
	assert_matches("input:hover, p::before, |p", "");
}

TEST(faults_show_their_place)
{
	static const char *const faults[][2] = {
		{"a >", "expected a selector, at character 4\n  a >\n     ^"},
		{"台:x", "at character 2\n  台:x\n    ^"},
		{"a[href=/x]", "in quotes, at character 8"},
		{"a[b=c.d]", "quotes around the value, at character 6"},
		{"a[b='c]", "quote is not closed, at character 5"},
		{"a /* b", "comment is not closed, at character 3"},
		{".5", "digit, at character 2"},
		{"a:nth-child(2n+)", "number, at character 16"},
		{"a:nth-of-type(1 of b)", "expected ), at character 17"},
		{"a:has(b:first)", "cannot be counted here"},
		{"a:has(:scope b)", ":scope cannot"},
		{"a::text", "text is the default"},
		{"a:is(> b)", "expected a selector"},
		{"a:what(b)", "unknown pseudo-class"},
		{"a)", "unexpected character, at character 2"},
	};
	for (size_t i = 0; i < COUNT_OF(faults); i++) {
		error.size = 0;
		assert_null(css_compile(span_of(faults[i][0]), &error));
		if (!strstr(buffer_string(&error), faults[i][1]))
			fail_msg("%s", error.data);
	}
}

TEST(huge_selectors_are_refused)
{
	static const char *const cases[][2] = {{":not(", "nested too deeply"},
					       {"a ", "too long"}};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		got.size = error.size = 0;
		while (got.size < 100000)
			buffer_add_string(&got, cases[i][0]);
		assert_null(css_compile(buffer_span(&got), &error));
		assert_non_null(strstr(buffer_string(&error), cases[i][1]));
		assert_true(error.size < 400);
	}
}

/* Random selectors are written in both languages, and libxml2 is the judge. */
struct twins {
	uint64_t seed;
	struct buffer html, css, xpath;
};

static const char *const tags[] = {"span", "q", "x-y"};

static uint32_t pick(struct twins *twins, uint32_t bound)
{
	return random_below(&twins->seed, bound);
}

static void add_elements(struct twins *twins, int depth)
{
	for (uint32_t left = pick(twins, 5); left && depth; left--) {
		const char *tag = tags[pick(twins, COUNT_OF(tags))];
		buffer_printf(&twins->html, "%.*s<%s class=%c>",
			      (int)pick(twins, 2), &"mn"[pick(twins, 2)], tag,
			      'a' + pick(twins, 2));
		add_elements(twins, depth - 1);
		buffer_printf(&twins->html, "</%s>", tag);
	}
}

static void add_both(struct twins *twins, const char *css, const char *xpath)
{
	buffer_add_string(&twins->css, css);
	buffer_add_string(&twins->xpath, xpath);
}

static void add_compound(struct twins *twins, int depth);

static void add_forward(struct twins *twins, int depth)
{
	static const char *const steps[][2] = {
		{" ", "/descendant::*"},
		{" > ", "/*"},
		{" + ", "/following-sibling::*[1]"},
		{" ~ ", "/following-sibling::*"}};
	for (uint32_t left = 1 + pick(twins, 3); left; left--) {
		const char *const *step = steps[pick(twins, COUNT_OF(steps))];
		add_both(twins, step[0], step[1]);
		add_compound(twins, depth);
	}
}

static void add_nth(struct twins *twins, const char *tag)
{
	int a = (int)pick(twins, 5) - 2, b = (int)pick(twins, 5) - 1;
	bool last = pick(twins, 2), of_type = *tag != '*' && pick(twins, 2);
	bool of = !of_type && pick(twins, 2);
	char offset[80];
	buffer_printf(&twins->css, ":nth-%s%s(%dn%+d%s)", last ? "last-" : "",
		      of_type ? "of-type" : "child", a, b, of ? " of .a" : "");
	snprintf(offset, sizeof offset, "(count(%s-sibling::%s%s) + 1 - %d)",
		 last ? "following" : "preceding", of_type ? tag : "*",
		 of ? "[@class='a']" : "", b);
	add_both(twins, "", of ? "[@class='a']" : "");
	if (a)
		buffer_printf(&twins->xpath, "[%s mod %d = 0 and %s * %d >= 0]",
			      offset, a, offset, a);
	else
		buffer_printf(&twins->xpath, "[%s = 0]", offset);
}

static void add_compound(struct twins *twins, int depth)
{
	const char *tag =
		pick(twins, 2) ? "*" : tags[pick(twins, COUNT_OF(tags))];
	buffer_add_string(&twins->css, tag);
	buffer_printf(&twins->xpath, "[self::%s]", tag);
	switch (pick(twins, depth ? 9 : 7)) {
	case 0:
		add_both(twins, ".a", "[@class='a']");
		break;
	case 1:
		add_nth(twins, tag);
		break;
	case 2:
		add_both(twins, ":contains(mn)", "[contains(., 'mn')]");
		break;
	case 3:
		add_both(twins, ":not(.b ~ q, q > .a *)",
			 "[not(self::q/preceding-sibling::*[@class='b'] or "
			 "ancestor::*[@class='a']/parent::q)]");
		break;
	case 7:
	case 8:
		add_both(twins, ":has(", "[.");
		add_forward(twins, depth - 1);
		add_both(twins, ")", "]");
		break;
	default:
		break;
	}
}

static size_t compare_twins(struct twins *twins, node_id root_end)
{
	struct query css = compile(buffer_string(&twins->css), QUERY_CSS);
	struct query xpath = compile(buffer_string(&twins->xpath), QUERY_XPATH);
	size_t total = 0;
	for (node_id root = root_end > 1; root < root_end; root++) {
		if (html_tag(&document, root) == TAG_TEXT)
			continue;
		const struct hit *first = query_first(&css, root);
		node_id first_id = first ? first->element : 0;
		query_all(&css, root);
		query_all(&xpath, root);
		if (css.hits.count != xpath.hits.count)
			fail_msg("%s in %s", twins->css.data, twins->html.data);
		for (size_t i = 0; i < css.hits.count; i++)
			assert_int_equal(css.hits.items[i].element,
					 xpath.hits.items[i].element);
		assert_int_equal(first_id, css.hits.count
						   ? css.hits.items[0].element
						   : 0);
		total += css.hits.count;
	}
	query_free(&css);
	query_free(&xpath);
	return total;
}

static void load_random(struct twins *twins)
{
	twins->html.size = twins->css.size = twins->xpath.size = 0;
	add_elements(twins, 4);
	load(buffer_string(&twins->html));
}

static void twins_free(struct twins *twins)
{
	buffer_free(&twins->html);
	buffer_free(&twins->css);
	buffer_free(&twins->xpath);
}

TEST(css_agrees_with_xpath)
{
	struct twins twins = {1};
	size_t total = 0;
	for (int round = 0; round < 4000; round++) {
		bool scoped = round % 2;
		load_random(&twins);
		add_both(&twins, scoped ? ":scope" : "*", scoped ? "." : "//*");
		add_forward(&twins, 2);
		total += compare_twins(&twins,
				       scoped ? html_end(&document, 0) : 1);
	}
	assert_true(total > 5000);
	twins_free(&twins);
}

TEST(a_description_finds_its_element_alone)
{
	struct twins twins = {2};
	for (int round = 0; round < 20; round++) {
		load_random(&twins);
		html_each_descendant(id, &document, 0) {
			if (!html_is_element(&document, id))
				continue;
			got.size = 0;
			describe_element(&got, &document, id);
			struct query query =
				compile(buffer_string(&got), QUERY_CSS);
			query_all(&query, 0);
			assert_int_equal(query.hits.count, 1);
			assert_int_equal(query.hits.items[0].element, id);
			query_free(&query);
		}
	}
	twins_free(&twins);
}

static span description_of(const char *selector)
{
	node_id id = find(selector);
	got.size = 0;
	describe_element(&got, &document, id);
	return buffer_span(&got);
}

TEST(descriptions_use_lasting_names)
{
	load("<div id=post-1042 class='col-8 css-1x2k9f story'>"
	     "<p n=1>a<p n=2>b</div>"
	     "<div class='col-8 Promo_box__x9Fk2'><p n=3>c</div>"
	     "<div itemprop=review><o:p n=4></o:p></div><o:p></o:p>");
	assert_span(description_of("div"), ".story");
	assert_span(description_of("[n='2']"), ".story > p:nth-of-type(2)");
	assert_span(description_of("[n='3']"), "[class*=Promo_box__] p");
	assert_span(description_of("[n='4']"), "[itemprop=review] o\\:p");
}

TEST(a_name_with_a_null_character_is_described_by_place)
{
	static const char html[] = "<p><b></b><x\0y></x\0y>";
	html_parse(&document, (span){html, sizeof html - 1});
	assert_span(description_of("b + *"), "p > *:nth-child(2)");
}

TEST(kinds_of_names)
{
	span rest = span_of("story productCard card__title tag "
			    "MuiCard-root 新闻");
	for (span name; (name = span_next_word(&rest)).size;)
		assert_int_equal(name_kind(name), NAME_MEANINGFUL);
	rest = span_of("col-md-4 flex text-center span3");
	for (span name; (name = span_next_word(&rest)).size;)
		assert_int_equal(name_kind(name), NAME_LAYOUT);
	rest = span_of("active tag-sport post-1042 sc-title kXhGzq biYacy "
		       "Top_bar__Zirbx e1a2b3 md:w-1/2");
	for (span name; (name = span_next_word(&rest)).size;)
		assert_int_equal(name_kind(name), NAME_PASSING);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(attributes_and_case),
		cmocka_unit_test(places_as_jquery_counts_them),
		cmocka_unit_test(contains_reads_what_a_reader_sees),
		cmocka_unit_test(scope_and_templates),
		cmocka_unit_test(form_states),
		cmocka_unit_test(faults_show_their_place),
		cmocka_unit_test(huge_selectors_are_refused),
		cmocka_unit_test(css_agrees_with_xpath),
		cmocka_unit_test(a_description_finds_its_element_alone),
		cmocka_unit_test(descriptions_use_lasting_names),
		cmocka_unit_test(
			a_name_with_a_null_character_is_described_by_place),
		cmocka_unit_test(kinds_of_names),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
