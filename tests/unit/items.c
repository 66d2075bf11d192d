#include "page/items/topic.h"
#include "page/meta_tags.h"
#include "page_checks.h"

/* Single quotes stand for double ones. */
static void load_linked(const char *json)
{
	struct buffer text = {0};
	for (; *json; json++)
		buffer_add_byte(&text, *json == '\'' ? '"' : *json);
	load_repeated(
		"<title>Deckhand | Jobs</title><script type=application/ld+json>",
		buffer_string(&text), 1, "</script>");
	buffer_free(&text);
}

static const struct item *first_item(void)
{
	assert_true(page_items(&page)->count);
	return page_items(&page)->items[0];
}

static span text_of(const struct item *item, const char *name)
{
	return item_text(&page, item_get(item, name));
}

TEST(meta_tags_go_by_the_order_of_the_names_asked_for)
{
	load("<meta name=b content=2><meta name=a content=' '>"
	     "<meta PROPERTY=' d A ' name=c itemprop='e f' content='x&amp;amp;y  z'>");
	assert_span(page_meta(&page, "none a b"), "x&y z");
	assert_span(page_meta(&page, "f"), "x&y z");
	assert_span(page_raw_meta(&page, "c"), "x&amp;amp;y  z");
	assert_null(page_meta(&page, "none").data);
}

TEST(the_language_is_the_first_that_names_one)
{
	load("<html lang='{{lang}}' xml:lang=en-GB><meta property=og:locale content=de_DE>");
	assert_span(page_language(&page), "en-GB");
	load("<html lang=und><meta property=og:locale content=de_DE>");
	assert_span(page_language(&page), "de_DE");
	load_linked("{'@type':'WebPage','inLanguage':'fr'}");
	assert_span(page_language(&page), "fr");
	load("<p lang=fr>");
	assert_null(page_language(&page).data);
}

TEST(a_type_is_a_kind_of_all_its_ancestors)
{
	load_linked(
		"{'@type':['https://schema.org/liveblogposting','schema:Dentist','Own']}");
	assert_span(first_item()->types->name, "LiveBlogPosting");
	span kinds = span_of(
		"BlogPosting Article Thing Place MedicalOrganization own");
	for (span kind; (kind = span_next_word(&kinds)).size;)
		assert_true(item_is_a(first_item(), kind));
	assert_false(item_is_a(first_item(), span_of("NewsArticle")));
}

TEST(an_article_is_the_topic_and_its_page_fills_its_gaps)
{
	load_linked(
		"[{'@type':'WebPage','name':'page','url':'u'},{'@type':'VideoObject','name':'clip'},"
		"{'@type':'JobPosting','name':'job'},{'@type':'BlogPosting','name':[{'@value':'caf\\u00e9'}]}]");
	assert_int_equal(page_topic(&page)->kind, TOPIC_ARTICLE);
	assert_span(page_topic_text(&page, "name"), "café");
	assert_span(page_topic_text(&page, "url"), "u");
}

TEST(a_job_is_the_topic_only_of_its_own_page)
{
	load_linked("{'@type':'JobPosting','title':'Deckhand'}");
	assert_int_equal(page_topic(&page)->kind, TOPIC_WORK);
	load_linked("{'@type':'JobPosting','title':'Cook'}");
	assert_null(page_topic(&page)->item);
}

TEST(references_are_resolved_however_they_are_spelt)
{
	static const char *const references[] = {
		"{'@id':'https://example.org/люди/#ann'}",
		"{'@id':'https:\\/\\/example.org\\/\\u043b\\u044e\\u0434\\u0438\\/#ann'}",
		"{'@id':'/%D0%BB%D1%8E%d0%b4%d0%b8#ann'}",
		"{'@type':'Person','@id':'http://EXAMPLE.org/люди/#ann'}",
		"{'@id':'../люди/#ann'}",
		"{'@id':'#ann'}",
		"'/люди/#ann'"};
	struct buffer json = {0};
	for (size_t i = 0; i < COUNT_OF(references); i++) {
		json.size = 0;
		buffer_printf(
			&json,
			"{'@graph':[{'@type':'Article','author':%s},{'@id':'/#ann2','name':'Bo',"
			"'knows':{'@type':'Person','@id':'https://example.org/люди/#ann','name':'Ann'}}]}",
			references[i]);
		load_linked(buffer_string(&json));
		assert_span(text_of(item_of(&page,
					    page_topic_value(&page, "author")),
				    "name"),
			    "Ann");
	}
	buffer_free(&json);
}

TEST(definitions_of_one_id_fill_each_other_if_their_types_agree)
{
	load_linked(
		"[{'@type':'Article','@id':'#a','x':1},{'@type':'WebPage','@id':'#a','y':2,'z':3},{'@id':'#a','z':4}]");
	assert_null(item_get(first_item(), "y"));
	assert_span(text_of(first_item(), "z"), "4");
}

TEST(values_nest_and_lists_keep_their_order)
{
	load_linked(
		"{'offers':[{'price':1.50},null,{'@list':[{'price':'2'}]}],'ok':true}");
	const struct item_value *offer = item_get(first_item(), "offers");
	assert_true(offer->in_list);
	assert_ptr_equal(offer->item->parent, first_item());
	assert_span(text_of(offer->item, "price"), "1.50");
	offer = item_next_value(offer);
	assert_span(text_of(offer->item, "price"), "2");
	assert_null(item_next_value(offer));
	assert_int_equal(page_items(&page)->count, 3);
}

TEST(what_precedes_a_fault_is_kept)
{
	load_linked(
		"//<![CDATA[\n{'a':1},{'@graph':[{'@type':'Article','name':'n','b':oops}]}");
	assert_span(text_of(first_item(), "a"), "1");
	assert_span(page_topic_text(&page, "name"), "n");
}

TEST(microdata_has_the_values_of_the_standard)
{
	load("<div itemscope itemtype='https://schema.org/Product' itemref='r none r'>"
	     "<h1 itemprop='name alternateName'>Kettle</h1><a itemprop=url href=c>x</a>"
	     "<p itemprop=offers itemscope><b itemprop=price content=12.50>$12</b></p>"
	     "<template><i itemprop=sku>1</i></template><time itemprop=t datetime=2024>x</time></div>"
	     "<p id=r><span itemprop=color>red</span><span itemscope><i itemprop=sku>2");
	const struct item *product = page_topic(&page)->item;
	assert_span(text_of(product, "alternateName"), "Kettle");
	assert_span(text_of(product, "url"), "https://example.org/a/c");
	assert_span(text_of(product, "t"), "2024");
	assert_span(text_of(product, "color"), "red");
	assert_null(item_next_value(item_get(product, "color")));
	assert_null(item_get(product, "price"));
	assert_null(item_get(product, "sku"));
	assert_span(text_of(item_get(product, "offers")->item, "price"),
		    "12.50");
}

TEST(of_several_marked_articles_only_one_with_the_headline_is_the_topic)
{
	const char *teaser =
		"<div itemscope itemtype=http://schema.org/Article><h2 itemprop=name>a</h2></div>";
	load_repeated("", teaser, 2, "");
	assert_null(page_topic(&page)->item);
	load_repeated(
		"", teaser, 2,
		"<div itemscope itemtype=http://schema.org/Article><h1 itemprop=name>own");
	assert_span(page_topic_text(&page, "name"), "own");
}

TEST(circles_and_great_depths_end)
{
	load("<p id=a itemscope itemprop=x itemref=b></p><p id=b itemscope itemprop=y itemref=a>");
	assert_null(first_item()->parent);
	assert_ptr_equal(item_get(item_get(first_item(), "y")->item, "x")->item,
			 first_item());
	load_repeated("<script type=application/ld+json>",
		      "{\"b\":1,\"a\":", 100000, "");
	assert_int_equal(page_items(&page)->count, ITEM_DEPTH_LIMIT + 1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			meta_tags_go_by_the_order_of_the_names_asked_for),
		cmocka_unit_test(the_language_is_the_first_that_names_one),
		cmocka_unit_test(a_type_is_a_kind_of_all_its_ancestors),
		cmocka_unit_test(
			an_article_is_the_topic_and_its_page_fills_its_gaps),
		cmocka_unit_test(a_job_is_the_topic_only_of_its_own_page),
		cmocka_unit_test(
			references_are_resolved_however_they_are_spelt),
		cmocka_unit_test(
			definitions_of_one_id_fill_each_other_if_their_types_agree),
		cmocka_unit_test(values_nest_and_lists_keep_their_order),
		cmocka_unit_test(what_precedes_a_fault_is_kept),
		cmocka_unit_test(microdata_has_the_values_of_the_standard),
		cmocka_unit_test(
			of_several_marked_articles_only_one_with_the_headline_is_the_topic),
		cmocka_unit_test(circles_and_great_depths_end),
	};
	int failed = cmocka_run_group_tests(tests, NULL, NULL);
	page_free(&page);
	return failed;
}
