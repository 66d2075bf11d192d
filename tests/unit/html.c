#include "unit.h"

#include "html_checks.h"
#include "page/page.h"
#include "web/html/serialize.h"
#include "web/html/text.h"

static struct page page;
static struct document *const document = &page.document;
static struct buffer out;

static span body_text(const char *html)
{
	html_parse(document, span_of(html));
	return html_text(document, document->body);
}

static span body_content(void)
{
	out.size = 0;
	html_each_child(child, document, document->body)
		html_add_outer(&out, document, child);
	return buffer_span(&out);
}

TEST(trees_are_a_browsers)
{
	static const char *const cases[][2] = {
		{"<p>a<p>b<ul><li>c<li>d</ul>",
		 "<p>a</p><p>b</p><ul><li>c</li><li>d</li></ul>"},
		{"<dl><dt>a<dd>b</dl><h1>c<h2>d</h1></p></br>",
		 "<dl><dt>a</dt><dd>b</dd></dl><h1>c</h1><h2>d</h2><p></p><br>"},
		{"<table>x<caption>c<col><td>a<tr><th>b</table>",
		 "x<table><caption>c</caption><colgroup><col></colgroup><tbody><tr><td>a</td></tr><tr><th>b</th></tr></tbody></table>"},
		{"<b>1<i>2<p>3</b>4",
		 "<b>1<i>2</i></b><i><p><b>3</b>4</p></i>"},
		{"<a href=1>x<a href=2>y",
		 "<a href=\"1\">x</a><a href=\"2\">y</a>"},
		{"<svg viewbox=1><clippath/><![CDATA[<]]><p>a",
		 "<svg viewBox=\"1\"><clipPath></clipPath>&lt;</svg><p>a</p>"},
		{"a<template><td>b</template>c",
		 "a<template><td>b</td></template>c"},
		{"<select><option>a<optgroup><option>b</select>",
		 "<select><option>a</option><optgroup><option>b</option></optgroup></select>"},
		{"<pre>\r\n\na\r\n</pre><textarea><b>&lt;</textarea>",
		 "<pre>\na\n</pre><textarea>&lt;b&gt;&lt;</textarea>"},
		{"a<script><!--<script></script>--></script>b<!--c--!>d",
		 "a<script><!--<script></script>--></script>bd"},
		{"<P ID=a id=b Title='\"&copy=&copy;' x>y<b c=\"",
		 "<p id=\"a\" title=\"&quot;&amp;copy=©\" x=\"\">y</p>"},
		{"<p><table></table>", "<p><table></table></p>"},
		{"<!DOCTYPE html><p><table></table>", "<p></p><table></table>"},
		{"<head><noscript><img src=t></noscript><title>x</title>y",
		 "y"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		html_parse(document, span_of(cases[i][0]));
		assert_span(body_content(), cases[i][1]);
	}
}

TEST(text_is_what_a_reader_sees)
{
	assert_span(
		body_text(
			"<p> Fi<b>sh</b>\n&amp;amp;&nbsp; chi<!-- -->ps </p>"),
		"Fish &amp; chips");
	assert_span(body_text("a<br>b<div>c</div>d<table><td>e<td>f"),
		    "a b c d e f");
	assert_span(
		body_text(
			"a<script>x</script><style>y</style><svg><title>z</title></svg>b"),
		"ab");
	assert_span(
		body_text(
			"<math><semantics><mi>π</mi><annotation>\\pi</annotation></math>"),
		"π");
	assert_span(
		body_text("\u3000\u3000語\u3002 soft&shy;ly\u200B \033[0m “q”"),
		"語\u3002 softly [0m “q”");
	assert_span(body_text("&notit; &#150; &#x1F600; &#0; &nGg; &nope; &"),
		    "¬it; – \U0001F600 \uFFFD \u22D9\u0338 &nope; &");
}

TEST(white_space_collapses_wherever_it_falls)
{
	static const char *const pieces[] = {"a", "bcdefgh", "é",  "—",     "&",
					     " ", " ",       "\n", "\u00A0"};
	enum { FIRST_SPACE = 5 };
	struct buffer html = {0}, wanted = {0};
	uint64_t seed = 5;
	for (int round = 0; round < 5000; round++) {
		bool separated = false;
		html.size = wanted.size = out.size = 0;
		for (uint32_t left = random_below(&seed, 40); left; left--) {
			uint32_t piece = random_below(&seed, COUNT_OF(pieces));
			buffer_add_string(&html, pieces[piece]);
			if (piece < FIRST_SPACE)
				buffer_printf(&wanted, "%s%s",
					      separated && wanted.size ? " "
								       : "",
					      pieces[piece]);
			separated = piece >= FIRST_SPACE;
		}
		assert_span(body_text(buffer_string(&html)),
			    buffer_string(&wanted));
		struct text_writer writer = text_begin(&out);
		text_add_plain(&writer, buffer_span(&html));
		assert_span(buffer_span(&out), buffer_string(&wanted));
	}
	buffer_free(&html);
	buffer_free(&wanted);
}

static size_t count_marks(void)
{
	size_t marks = 0;
	html_each_descendant(id, document, 0)
		if (html_tag(document, id) == TAG_TEXT)
			for (size_t i = 0; i < html_raw_text(document, id).size;
			     i++)
				marks += html_raw_text(document, id).data[i] ==
					 '*';
	return marks;
}

TEST(tag_soup_gives_a_sound_tree_and_loses_no_text)
{
	static const char *const names[] = {
		"div",     "span", "b",      "a",    "i",      "p",
		"table",   "td",   "object", "li",   "nobr",   "tr",
		"caption", "svg",  "desc",   "form", "select", "h1",
		"button",  "x-y",  "body",   "br"};
	struct buffer html = {0};
	uint64_t seed = 6;
	for (int round = 0; round < 600; round++) {
		size_t marks = 0;
		uint32_t kinds = 2 + random_below(&seed, COUNT_OF(names) - 1);
		html.size = 0;
		for (uint32_t left = random_below(&seed, 3000); left; left--) {
			bool marked = !random_below(&seed, 3);
			bool closes = !random_below(&seed, 2 + round % 9);
			buffer_printf(&html, "<%s%s>%s", closes ? "/" : "",
				      names[random_below(&seed, kinds)],
				      marked ? "*" : "");
			marks += marked;
		}
		html_parse(document, buffer_span(&html));
		assert_true(tree_is_sound(document));
		assert_int_equal(count_marks(), marks);
	}
	buffer_free(&html);
}

TEST(unclosed_formatting_cannot_multiply_the_tree)
{
	struct buffer html = {0};
	buffer_add_string(&html, "<p>");
	for (int i = 0; i < 400; i++)
		buffer_printf(&html, "<b id=%d>", i);
	for (int i = 0; i < 100000; i++)
		buffer_add_string(&html, "<p>*");
	html_parse(document, buffer_span(&html));
	assert_int_equal(count_marks(), 100000);
	assert_true(document->nodes.count < html.size);
	buffer_free(&html);
}

TEST(removal_keeps_the_tree_sound)
{
	page_parse(&page, span_of("<p>a<b>b<i>c</i></b><meta name=x><u>d</u>e"),
		   NO_SPAN);
	node_id ids[] = {html_find(document, 0, TAG_B),
			 html_find(document, 0, TAG_I),
			 html_find(document, 0, TAG_U)};
	page_remove(&page, ids, COUNT_OF(ids));
	assert_true(tree_is_sound(document));
	assert_span(body_content(), "<p>a<meta name=\"x\">e</p>");
	assert_int_equal(html_tag(document, page.declarations.items[0]),
			 TAG_META);
}

TEST(links_resolve_against_base_then_url_then_canonical)
{
	span url = span_of("http://a.example/x/y"), link = span_of(" z ");
	page_parse(&page, span_of("<base href=/b/><link rel=canonical href=c>"),
		   url);
	assert_span(page_resolve(&page, link), "http://a.example/b/z");
	assert_span(page.canonical, "http://a.example/b/c");
	page_parse(
		&page,
		span_of("<base href=javascript:x><link rel=canonical href=//c.example>"),
		url);
	assert_span(page_resolve(&page, link), "http://a.example/x/z");
	page_parse(&page,
		   span_of("<link rel=Canonical href=https://c.example/d/e>"),
		   NO_SPAN);
	assert_span(page_resolve(&page, link), "https://c.example/d/z");
	page_parse(&page, span_of(""), NO_SPAN);
	assert_span(page_resolve(&page, link), "z");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(trees_are_a_browsers),
		cmocka_unit_test(text_is_what_a_reader_sees),
		cmocka_unit_test(white_space_collapses_wherever_it_falls),
		cmocka_unit_test(tag_soup_gives_a_sound_tree_and_loses_no_text),
		cmocka_unit_test(unclosed_formatting_cannot_multiply_the_tree),
		cmocka_unit_test(removal_keeps_the_tree_sound),
		cmocka_unit_test(
			links_resolve_against_base_then_url_then_canonical),
	};
	int failed = cmocka_run_group_tests(tests, NULL, NULL);
	page_free(&page);
	buffer_free(&out);
	return failed;
}
