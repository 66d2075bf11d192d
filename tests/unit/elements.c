#include "page/elements.h"
#include "page/anchors.h"
#include "page/repeats.h"
#include "page/texts.h"
#include "page_checks.h"

static role_set roles_of_class(const char *name)
{
	load_repeated("<p class='", name, 1, "'>");
	return page_roles(&page, page.document.body + 1);
}

TEST(each_kind_of_entry_matches_as_the_list_says)
{
	static const struct {
		const char *name;
		role_set role;
		bool has_it;
	} cases[] = {
		{"top-AD", ROLE(ADVERT), true},
		{"ad2", ROLE(ADVERT), true},
		{"header shadow", ROLE(ADVERT), false},
		{"topAdSlot", ROLE(ADVERT), true},
		{"sharebar", ROLE(SHARE), true},
		{"timeshare", ROLE(SHARE), false},
		{"sitelogo", ROLE(LOGO), true},
		{"analogous", ROLE(LOGO), false},
		{"mypostauthorname", ROLE(AUTHOR), true},
		{"averylongnameofthepostauthor", ROLE(AUTHOR), true},
		{"authority", ROLE(AUTHOR), false},
		{"authority author", ROLE(AUTHOR), true},
		{"sr-only", ROLE(SCREEN_READER), true},
		{"srOnly", ROLE(SCREEN_READER), true},
		{"sronly", ROLE(SCREEN_READER), true},
		{"sr only", ROLE(SCREEN_READER), false},
		{"sr-box", ROLE(SCREEN_READER), false},
		{"a hidden b", ROLE(UNDISPLAYED), true},
		{"overflow-hidden", ROLE(UNDISPLAYED), false},
		{"hidden-xs", ROLE(UNDISPLAYED), false},
		{"has-left-sidebar", ROLE(ASIDE), false},
		{"has-title sidebar", ROLE(ASIDE), true},
		{"post tag-social", ROLE(SHARE), false},
	};
	/* The second round finds the words in the cache. */
	for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
		size_t at = i % COUNT_OF(cases);
		if (!!(roles_of_class(cases[at].name) & cases[at].role) !=
		    cases[at].has_it)
			fail_msg("%s", cases[at].name);
	}
}

TEST(the_cache_never_changes_an_answer)
{
	static const char *const words[] = {
		"sr", "only", "hidden", "Has",   "not", "comment", "ary",
		"d",  "none", "md",     "block", "x",   "date",    "up",
		"-",  "-",    " ",      "_",     "2"};
	uint64_t seed = 1;
	struct buffer name = {0};
	for (int round = 0; round < 3000; round++) {
		name.size = 0;
		for (uint32_t i = random_below(&seed, 9); i; i--)
			buffer_add_string(
				&name,
				words[random_below(&seed, COUNT_OF(words))]);
		role_set cached = roles_of_class(buffer_string(&name));
		assert_int_equal(cached,
				 roles_of_name(PART_ROLE, buffer_span(&name)));
	}
	buffer_free(&name);
}

TEST(roles_come_from_tags_and_naming_attributes)
{
	load("<nav id=a></nav><p id=b title=comment role=navigation><b id=c></b></p><cookie-bar id=d>");
	assert_int_equal(page_roles(&page, element("a")), ROLE(MENU));
	assert_int_equal(page_roles(&page, element("b")), ROLE(MENU));
	assert_int_equal(page_roles(&page, element("d")), ROLE(CONSENT));
	assert_int_equal(page_role_around(&page, element("c"), 1, ROLE(MENU)),
			 0);
	assert_int_equal(page_role_around(&page, element("c"), 2, ROLE(MENU)),
			 element("b"));
	assert_true(roles_of_key(span_of("article:published_time")) &
		    KEY_ROLE(PUBLISHED));
	assert_false(roles_of_url(span_of("/catalogo.jpg")) &
		     URL_ROLE(ORNAMENT));
}

TEST(the_ways_of_hiding_are_told_apart)
{
	static const struct {
		const char *opening;
		unsigned hiding;
	} cases[] = {
		{"<div>", 0},
		{"<div hidden>", HIDING_GONE},
		{"<div style='color:red; Display : NONE !important'>",
		 HIDING_GONE},
		{"<div style='display:none;display:block'>", 0},
		{"<div style=visibility:hidden>", HIDING_GONE},
		{"<div class=d-none>", HIDING_GONE},
		{"<div class='hidden md:block'>", 0},
		{"<dialog>", HIDING_GONE},
		{"<dialog open>", 0},
		{"<video>", HIDING_GONE},
		{"<body hidden>", 0},
		{"<div class=screen-reader-text>", HIDING_FROM_SIGHT},
		{"<div class='sr-only sm:not-sr-only'>", 0},
		{"<div style='left:-9999px'>", HIDING_FROM_SIGHT},
		{"<div aria-hidden=true>", HIDING_FROM_SPEECH},
		{"<div aria-hidden=false>", 0},
		{"<div hidden=until-found>", HIDING_FOLDED},
		{"<div role=tabpanel hidden>", HIDING_FOLDED},
		{"<a aria-controls='p q'></a><div id=q hidden>", HIDING_FOLDED},
		{"<a aria-controls=q></a><nav id=q hidden>", HIDING_GONE},
		{"<details>", HIDING_FOLDED},
		{"<details open>", 0},
		{"<details><summary>", 0},
		{"<body><noscript>", HIDING_FOLDED},
		{"<div role=tooltip>", HIDING_GLOSS},
		{"<ruby><rt>", HIDING_GLOSS},
		{"<div hidden><details>", HIDING_GONE | HIDING_FOLDED},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		load_repeated(cases[i].opening, "<span>", 2, "<b id=x>text");
		if (page_element(&page, element("x"))->hiding !=
			    cases[i].hiding ||
		    page_element(&page, element("x") + 1)->hiding !=
			    cases[i].hiding)
			fail_msg("%s", cases[i].opening);
	}
}

TEST(a_wrapper_around_both_does_not_hide_one_apart)
{
	load("<div hidden><h1 id=h></h1><p id=a></p><p id=b hidden></p></div><p id=c>");
	assert_false(page_hides_apart(&page, element("a"), element("h")));
	assert_true(page_hides_apart(&page, element("b"), element("h")));
	assert_true(page_hides_apart(&page, element("a"), element("c")));
}

TEST(facts_are_forgotten_when_nodes_are_removed)
{
	load("<nav id=a>one</nav><p id=b hidden>two");
	node_id first = element("a");
	assert_int_equal(page_element(&page, first)->roles, ROLE(MENU));
	assert_int_equal(page_texts(&page)->count, 2);
	page_remove(&page, &first, 1);
	assert_int_equal(element("b"), first);
	assert_int_equal(page_element(&page, first)->hiding, HIDING_GONE);
	assert_int_equal(page_texts(&page)->count, 1);
}

TEST(the_items_of_a_list_are_alike_whatever_their_state)
{
	load("<ul><li id=a class='odd job-7'>One job<li id=b class='even job-8'>Two jobs<li id=c class=note>A note</ul><ol><li id=d class=job>More");
	uint32_t path = page_element(&page, element("a"))->path;
	assert_int_equal(page_element(&page, element("b"))->path, path);
	assert_int_not_equal(page_element(&page, element("c"))->path, path);
	assert_int_not_equal(page_element(&page, element("d"))->path, path);
}

TEST(cards_outrank_a_longer_menu_and_ranks_stay)
{
	load_repeated(
		"<nav><a href=a>Home</a><a href=b>News</a><a href=c>Sport</a><a href=d>Jobs</a></nav>",
		"<div id=card><h2><a href=x>A ferry</a></h2>It runs all winter.</div>",
		3, "");
	assert_int_equal(page_repeat(&page, 1000).count, 0);
	struct repeat best = page_repeat(&page, 0);
	assert_int_equal(best.count, 3);
	assert_int_equal(best.members[0], element("card"));
}

TEST(texts_are_trimmed_whatever_their_length)
{
	uint64_t seed = 2;
	struct buffer html = {0};
	for (int round = 0; round < 500; round++) {
		html.size = 0;
		buffer_add_string(&html,
				  round % 2 ? "<p>" : "<script>s</script><p>");
		buffer_add_repeated(&html, ' ', random_below(&seed, 40));
		size_t size = 1 + random_below(&seed, 120);
		buffer_add_repeated(&html, 'x', size);
		buffer_add_repeated(&html, '\n', random_below(&seed, 40));
		load(buffer_string(&html));
		const struct page_text *text = page_text_from(&page, 0);
		assert_int_equal(page_texts(&page)->count, 1);
		assert_int_equal(text->size, size);
		assert_int_equal(*page_text_source(&page, text).data, 'x');
		assert_int_equal(
			page_text_from(&page, text->node + 1)->prose_before,
			size < PAGE_PROSE_SIZE ? 0 : size);
	}
	buffer_free(&html);
}

TEST(a_link_stays_here_only_if_it_names_all_of_a_part_of_the_url)
{
	static const struct {
		const char *href;
		bool stays;
	} cases[] = {
		{"", true},
		{"#note", true},
		{"12.html#note", true},
		{"news/12.html", true},
		{"/news/12.html", true},
		{"//example.org/news/12.html", true},
		{"https://example.org/news/12.html", true},
		{"/canonical/", true},
		{"2.html#note", false},
		{"/12.html", false},
		{"/#note", false},
		{"?page=2", false},
		{"https://example.com/news/12.html", false},
	};
	struct buffer html = {0};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		html.size = 0;
		buffer_printf(
			&html,
			"<link rel=canonical href=/canonical/><a id=a href='%s'>",
			cases[i].href);
		page_parse(&page, buffer_span(&html),
			   span_of("https://example.org/news/12.html#top"));
		if (anchor_stays_here(&page, element("a")) != cases[i].stays)
			fail_msg("%s", cases[i].href);
	}
	buffer_free(&html);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_kind_of_entry_matches_as_the_list_says),
		cmocka_unit_test(the_cache_never_changes_an_answer),
		cmocka_unit_test(roles_come_from_tags_and_naming_attributes),
		cmocka_unit_test(the_ways_of_hiding_are_told_apart),
		cmocka_unit_test(a_wrapper_around_both_does_not_hide_one_apart),
		cmocka_unit_test(facts_are_forgotten_when_nodes_are_removed),
		cmocka_unit_test(
			the_items_of_a_list_are_alike_whatever_their_state),
		cmocka_unit_test(cards_outrank_a_longer_menu_and_ranks_stay),
		cmocka_unit_test(texts_are_trimmed_whatever_their_length),
		cmocka_unit_test(
			a_link_stays_here_only_if_it_names_all_of_a_part_of_the_url),
	};
	int failed = cmocka_run_group_tests(tests, NULL, NULL);
	page_free(&page);
	return failed;
}
