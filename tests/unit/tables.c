#include "page/tables.h"
#include "page_checks.h"
#include "web/html/text.h"

/* Rows end in "/", and a gap is "-". */
static void assert_grid(const char *html, const char *wanted)
{
	struct buffer got = {0};
	load_repeated("<table id=t>", html, 1, "");
	const struct page_table *table = page_table_grid(&page, element("t"));
	for (size_t row = 0; row < table->row_count; row++) {
		for (size_t column = 0; column < table->column_count;
		     column++) {
			const struct table_cell *cell =
				page_table_cell(table, row, column);
			buffer_add(&got,
				   cell ? html_text(&page.document, cell->node)
					: span_of("-"));
		}
		buffer_add_byte(&got, '/');
	}
	assert_span(buffer_span(&got), wanted);
	buffer_free(&got);
}

TEST(spans_are_filled)
{
	assert_grid("", "");
	assert_grid(
		"<tr><td rowspan=2>a<td colspan='2 '>b<tr><td>c<td>d<tr><td>e",
		"abb/acd/e--/");
	assert_grid("<tr><td>a<td>b<td rowspan=2px>c<tr><td colspan=0>d",
		    "abc/d-c/");
	assert_grid("<tr><td>a<td rowspan=2>b<td>c<tr><td colspan=3>d",
		    "abc/dbd/");
}

TEST(spans_end_with_their_group_and_with_the_last_column)
{
	assert_grid(
		"<thead><tr><td rowspan=9>a<td>b<tbody><tr><td rowspan=0>c<td>d<tr><td>e",
		"ab/cd/ce/");
	assert_grid("<tr><td colspan=99999999999>a<tr><td>b<td>c", "aa/bc/");
}

TEST(absurd_spans_count_as_one)
{
	load_repeated("<table id=t>",
		      "<tr><td colspan=1000 rowspan=60000>a<td>b", 3000, "");
	const struct page_table *table = page_table_grid(&page, element("t"));
	assert_true(table->ignores_spans);
	assert_int_equal(table->column_count, 2);
	assert_int_equal(table->cell_count, 6000);
}

TEST(header_rows_are_counted)
{
	load("<table id=t><tr><td></td><th>a<tr><th>b<th>c<tr><th>d<td>1<tr><th>e");
	assert_int_equal(page_table_grid(&page, element("t"))->header_rows, 2);
}

static bool is_data(const char *opening, size_t words)
{
	load_repeated(opening, "word ", words, "");
	return page_table(&page, element("t"))->is_data;
}

TEST(data_is_told_from_layout)
{
	assert_true(is_data("<table id=t><tr><td>a<td>b<tr><td>c<td>", 1));
	assert_true(is_data("<table id=t><tr><th>a<tr><td>", 1));
	assert_true(is_data("<table id=t><tr><th>a<th>b<tr><td>c<td>", 400));
	assert_false(is_data("<table id=t><tr><td>a<td>b<tr><td>c<td>", 400));
	assert_false(is_data("<table id=t><tr><td>a<td>", 1));
	assert_false(is_data("<table id=t><tr><td>a<td>b<tr><td>c<td><h1>", 1));
	assert_false(is_data(
		"<table id=t><tr><td>a<td>b<tr><td>c<td><table><td>", 1));
	assert_false(is_data(
		"<table id=t role=presentation><tr><td>a<td>b<tr><td>c<td>",
		1));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(spans_are_filled),
		cmocka_unit_test(
			spans_end_with_their_group_and_with_the_last_column),
		cmocka_unit_test(absurd_spans_count_as_one),
		cmocka_unit_test(header_rows_are_counted),
		cmocka_unit_test(data_is_told_from_layout),
	};
	int failed = cmocka_run_group_tests(tests, NULL, NULL);
	page_free(&page);
	return failed;
}
