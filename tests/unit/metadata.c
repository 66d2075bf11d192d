#include "page/metadata.h"
#include "extract/title/title.h"
#include "page/hint.h"
#include "unit.h"

static struct page page;
static struct metadata metadata;
static struct title title;

static void load(const char *html)
{
	page_parse(&page, span_of(html), NO_SPAN);
	metadata_read(&metadata, &page);
	title_find(&title, &metadata);
}

TEST(tags_go_by_the_order_of_the_names_asked_for)
{
	load("<meta name=b content=2><meta name=a content=' '>"
	     "<meta PROPERTY=' A ' name=c content='x&amp;amp;y  z'>");
	assert_span(metadata_tag(&metadata, "none a b"), "x&y z");
	assert_span(metadata_raw_tag(&metadata, "c"), "x&amp;amp;y  z");
	assert_null(metadata_tag(&metadata, "none").data);
}

TEST(an_article_is_the_topic_and_its_page_fills_its_gaps)
{
	load("<script type='application/ld+json'>"
	     "[{\"@type\":\"WebPage\",\"name\":\"page\",\"url\":\"u\"},"
	     "{\"@type\":\"VideoObject\",\"name\":\"clip\"},"
	     "{\"@type\":\"http://schema.org/BlogPosting\","
	     "\"name\":[{\"@value\":\"caf\\u00e9\"}]}]</script>");
	assert_int_equal(metadata.topic->kind, LINKED_ARTICLE);
	assert_span(
		metadata_text(&metadata, metadata_property(&metadata, "name")),
		"café");
	assert_span(metadata_property(&metadata, "url"), "\"u\"");
}

TEST(a_drawing_has_not_the_title_of_the_page)
{
	load("<svg><title>Search</title></svg>");
	assert_null(metadata.title.data);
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

TEST(a_short_hint_must_stand_alone_and_a_long_one_need_not)
{
	static const hint_word words[] = {"ad", "author", ""};
	load("<p class='header shadow' title=ad></p><p id=top-AD></p>"
	     "<p class='some-long-name postAuthorName'><b></b></p>");
	const struct document *document = &page.document;
	node_id first = document->body + 1;
	assert_false(hint_in_node(document, first, words));
	assert_true(hint_in_node(document, first + 1, words));
	assert_int_equal(hint_around(document, first + 3, 1, words), 0);
	assert_int_equal(hint_around(document, first + 3, 2, words), first + 2);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(tags_go_by_the_order_of_the_names_asked_for),
		cmocka_unit_test(
			an_article_is_the_topic_and_its_page_fills_its_gaps),
		cmocka_unit_test(a_drawing_has_not_the_title_of_the_page),
		cmocka_unit_test(
			the_headline_is_the_heading_and_not_the_breadcrumb),
		cmocka_unit_test(
			a_short_hint_must_stand_alone_and_a_long_one_need_not),
	};
	int failed = cmocka_run_group_tests(tests, NULL, NULL);
	title_free(&title);
	metadata_free(&metadata);
	page_free(&page);
	return failed;
}
