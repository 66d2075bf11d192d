#include "extract/body/body_work.h"
#include "unit.h"

static struct page page;
static struct title title;
static struct body body;
static struct buffer out;

static void load(span html)
{
	page_parse(&page, html, NO_SPAN);
	title_find(&title, &page);
	body_find(&body, &page, &title);
}

/* The texts of the blocks that have all the flags, each followed by a bar. */
static span blocks_of(const char *html, unsigned flags)
{
	load(span_of(html));
	out.size = 0;
	for (size_t i = 0; i < body.blocks.count; i++)
		if ((body.blocks.items[i].flags & flags) == flags) {
			buffer_add(&out, block_text(&body, i));
			buffer_add_byte(&out, '|');
		}
	return buffer_span(&out);
}

TEST(blocks_part_at_both_edges_of_block_elements)
{
	assert_span(blocks_of("a<div>b<p>c <b>d</b>e</p>f<br>g</div>h", 0),
		    "a|b|c de|f|g|h|");
	assert_span(blocks_of("<p>&nbsp;<p>a<script>b</script> <svg><text>c"
			      "</text></svg><select><option>d</select>e",
			      0),
		    "a e|");
}

TEST(code_and_rows_of_data_stay_whole)
{
	assert_span(blocks_of("<pre>a<br>b<div>c</div></pre>d", 0), "a b c|d|");
	assert_span(blocks_of("<table><tr><td>a<td>b<tr><td>c<td><p>d", 0),
		    "a b|c|d|");
}

TEST(hidden_blocks_are_flagged_and_hidden_words_left_out)
{
	assert_span(
		blocks_of(
			"<body hidden><p HIDDEN>a<p hidden=until-found>b"
			"<div style='color:red; DISPLAY : None'><p>c</div>"
			"<p style=visibility:hidden>d<p style=x-display:none>e",
			BLOCK_HIDDEN),
		"a|c|d|");
	assert_span(
		blocks_of("<p>a<span class='x sr-only'>b</span><i hidden>c</i>"
			  "<ruby>d<rt>e</ruby><b class=not-sr-only>f",
			  0),
		"adf|");
}

#define LINKS "<a href=1>a</a><li><a href=2>b</a><li><a href=3>c</a>"
#define WORDS "Words that go on for a while, as those of a sentence will do. "

TEST(a_menu_is_one_block_unless_it_holds_prose)
{
	assert_span(blocks_of("<nav>" LINKS "</nav>d", 0), "a|d|");
	assert_span(blocks_of("<div class=topNav>" LINKS "</div>d", BLOCK_MENU),
		    "a|");
	assert_span(
		blocks_of("<nav>" LINKS "<p>" WORDS WORDS WORDS, BLOCK_MENU),
		"");
}

static span stems_of(const char *words, bool are_names)
{
	struct stems stems = {0};

	out.size = 0;
	buffer_add_string(&out, words);
	if (are_names)
		stems_add_name(&stems, buffer_span(&out), STEM_NAME);
	else
		stems_add_text(&stems, buffer_span(&out));
	out.size = 0;
	for (size_t i = 0; i < stems.count; i++) {
		for (int shift = 0; shift < 56; shift += 8)
			if (stems.items[i] >> shift & 0xFF)
				buffer_add_byte(
					&out, (char)(stems.items[i] >> shift));
		buffer_add_byte(&out, ' ');
	}
	return buffer_span(&out);
}

TEST(stems_are_the_starts_of_words)
{
	assert_span(stems_of("articleBody c-NAV__item2go", true),
		    "article body nav item go ");
	assert_span(stems_of("----------------------------------------"
			     "--------------------comments",
			     true),
		    "comment ");
	/* The first word comes again, as a stem of its own. */
	assert_span(stems_of("Read 2024: Überall", false),
		    "read 0000 Überal read ");
	assert_span(stems_of("责任编辑", false), "责任 任编 编辑 责任 ");
}

static void check_choice(void)
{
	node_id end = 0;

	assert_true(body.confidence >= 0 && body.confidence <= 1);
	vector_each(block, &body.blocks) {
		assert_true(block->first >= end && block->end > block->first);
		assert_true(block->score >= 0 && block->score <= 1);
		assert_int_equal(body_verdict(&body, block->first),
				 block->kept ? VERDICT_KEPT : VERDICT_DROPPED);
		assert_true(
			!block->kept ||
			html_contains(&page.document, body.root, block->first));
		end = block->end;
	}
}

TEST(on_random_pages_blocks_are_in_order_and_verdicts_follow_them)
{
	static const char *const parts[] = {"<p>",
					    "</p>",
					    "<div>",
					    "</div>",
					    "<br>",
					    "<a href=x>",
					    "</a>",
					    "<nav>",
					    "</nav>",
					    "<h1>",
					    "</h1>",
					    "<pre>",
					    "</pre>",
					    "<table><tr><td>",
					    "<td>",
					    "</table>",
					    "<b hidden>",
					    "</b>",
					    "<div class=comments>",
					    "<li>",
					    "x",
					    " ",
					    WORDS,
					    WORDS,
					    "渡轮。"};
	struct buffer html = {0};
	uint64_t seed = 1;

	for (int round = 0; round < 2000; round++) {
		html.size = 0;
		for (size_t i = random_below(&seed, round % 50 ? 60 : 3000); i;
		     i--)
			buffer_add_string(
				&html,
				parts[random_below(&seed, COUNT_OF(parts))]);
		load(buffer_span(&html));
		check_choice();
	}
	buffer_free(&html);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(blocks_part_at_both_edges_of_block_elements),
		cmocka_unit_test(code_and_rows_of_data_stay_whole),
		cmocka_unit_test(
			hidden_blocks_are_flagged_and_hidden_words_left_out),
		cmocka_unit_test(a_menu_is_one_block_unless_it_holds_prose),
		cmocka_unit_test(stems_are_the_starts_of_words),
		cmocka_unit_test(
			on_random_pages_blocks_are_in_order_and_verdicts_follow_them),
	};
	int failures = cmocka_run_group_tests(tests, NULL, NULL);

	body_free(&body);
	return failures;
}
