#include <stdio.h>

#include "extract/title/title.h"
#include "unit.h"

static struct page page;
static struct title title;

static void load(const char *html)
{
	page_parse(&page, span_of(html), NO_SPAN);
	title_find(&title, &page);
}

TEST(a_drawing_has_not_the_title_of_the_page)
{
	load("<svg><title>Search</title></svg>");
	assert_null(title.text.data);
}

TEST(the_headline_is_the_heading_and_not_the_breadcrumb)
{
	load("<title>Ferry runs all winter | Courier</title>"
	     "<h1><a href=/>Courier</a></h1><ul><li>Ferry runs all winter</ul>"
	     "<h2>Ferry runs all winter</h2>");
	assert_span(title.text, "Ferry runs all winter");
	assert_span(title.site, "Courier");
	assert_int_equal(html_tag(&page.document, title.headline), TAG_H2);
}

TEST(a_title_has_what_is_seen_of_its_heading)
{
	static const char *const asides[] = {
		"<span hidden>DRAFT</span>",
		"<b style='DISPLAY : none'>A much longer note, for the editor</b>",
		"<span class=visuallyHidden>Opinion</span>",
		"<span role=tooltip>A boat</span>",
		"<i class=material-icons aria-hidden=true>link</i>",
		"<template>x</template>"};
	for (size_t i = 0; i < COUNT_OF(asides); i++) {
		char html[200];
		snprintf(
			html, sizeof html,
			"<h1>Ferry <a class=tooltip>runs</a> all winter %s</h1>",
			asides[i]);
		load(html);
		assert_span(title.text, "Ferry runs all winter");
	}
	load("<h1 hidden>A draft of the story's headline</h1><h1>Ferry runs</h1>");
	assert_span(title.text, "Ferry runs");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_drawing_has_not_the_title_of_the_page),
		cmocka_unit_test(
			the_headline_is_the_heading_and_not_the_breadcrumb),
		cmocka_unit_test(a_title_has_what_is_seen_of_its_heading),
	};
	int failed = cmocka_run_group_tests(tests, NULL, NULL);
	title_free(&title);
	page_free(&page);
	return failed;
}
