#include "unit.h"

#include "core/pattern.h"
#include "core/pattern_index.h"
#include "core/radix_sort.h"
#include "core/table.h"
#include "core/utf8.h"

TEST(spans_cut_into_parts_and_words)
{
	span rest = span_of("a,,b");
	assert_span(span_cut(&rest, ','), "a");
	assert_span(span_cut(&rest, ','), "");
	assert_span(span_cut(&rest, ','), "b");
	assert_null(rest.data);
	assert_span(span_trim(span_of("\t a b\r\n")), "a b");
	assert_true(span_has_word(span_of(" alternate\tCanonical"),
				  span_of("canonical")));
	assert_false(
		span_has_word(span_of("noncanonical"), span_of("canonical")));
	assert_true(span_compare(span_of("ab"), span_of("abc")) < 0);
	assert_null(span_find(NO_SPAN, span_of("a")));
}

TEST(buffers_format_long_text_and_extreme_numbers)
{
	struct buffer out = {0};
	buffer_add_integer(&out, INT64_MIN);
	assert_string_equal(buffer_string(&out), "-9223372036854775808");
	buffer_printf(&out, "%1000s", "end");
	assert_int_equal(out.size, 1020);
	assert_true(span_ends(buffer_span(&out), "  end"));
	buffer_free(&out);
}

TEST(tables_count_like_an_array_across_clears)
{
	enum { KEYS = 3000 };
	struct table table = {0};
	uint64_t seed = 1;
	for (int round = 0; round < 4; round++) {
		size_t counts[KEYS] = {0};
		for (int i = 0; i < KEYS; i++) {
			uint32_t key = random_below(&seed, KEYS >> round);
			table_add(&table, (span){(char *)&key, sizeof key})
				->value++;
			counts[key]++;
		}
		for (uint32_t key = 0; key < KEYS; key++) {
			const struct table_entry *entry = table_find(
				&table, (span){(char *)&key, sizeof key});
			assert_int_equal(entry ? entry->value : 0, counts[key]);
		}
		table_clear(&table);
	}
	table_free(&table);
}

TEST(utf8_refuses_what_the_standard_does)
{
	const char *bad[] = {"\x80",
			     "\xC0\xAF",
			     "\xE0\x9F\xBF",
			     "\xED\xA0\x80",
			     "\xF0\x8F\xBF\xBF",
			     "\xF4\x90\x80\x80",
			     "\xE2\x82",
			     "\xFF"};
	for (size_t i = 0; i < COUNT_OF(bad); i++)
		assert_false(utf8_is_valid(span_of(bad[i])));
	assert_true(utf8_is_valid(span_of("aé€\U0001F600\uFFFD\U0010FFFF")));
	assert_span(utf8_head(span_of("a€b"), 3), "a");
}

TEST(a_radix_sort_keeps_equal_keys_in_order)
{
	keyed_list list = {0};
	uint64_t seed = 1;
	for (uint32_t i = 0; i < 1000; i++)
		vector_push(&list,
			    (struct keyed){
				    random_below(&seed, 300) * 0x9E3779B1, i});
	radix_sort(&list);
	assert_int_equal(list.count, 1000);
	for (size_t i = 1; i < list.count; i++) {
		struct keyed a = list.items[i - 1], b = list.items[i];
		assert_true(a.key < b.key ||
			    (a.key == b.key && a.value < b.value));
	}
	vector_free(&list);
}

TEST(utf8_twins_agree)
{
	const uint32_t characters[] = {0xE9,   0x7FF,   0x800,   0xD7FF,
				       0xE000, 0x10000, 0x10FFFF};
	struct buffer text = {0};
	uint64_t seed = 2;
	size_t valid = 0;
	for (int round = 0; round < 20000; round++) {
		size_t size = 257 + random_below(&seed, 400);
		uint32_t sparseness = 1U << random_below(&seed, 9);
		for (text.size = 0; text.size < size;)
			utf8_add(&text,
				 random_below(&seed, sparseness)
					 ? 'a'
					 : characters[random_below(
						   &seed,
						   COUNT_OF(characters))]);
		if (round % 4)
			text.data[random_below(&seed, (uint32_t)size)] =
				(char)random_below(&seed, 256);
		text.size -= random_below(&seed, 2);
		bool plain = utf8_is_valid_plain(buffer_span(&text));
		assert_int_equal(utf8_is_valid(buffer_span(&text)), plain);
		valid += plain;
	}
	assert_uint_in_range(valid, 4000, 16000);
	buffer_free(&text);
}

TEST(printable_text_cannot_drive_a_terminal)
{
	struct buffer out = {0};
	utf8_add_printable(&out, span_of("a\033[2J\xC2\x9B\tb\r\nc\rd\xFF"));
	assert_span(buffer_span(&out), "a\uFFFD[2J\uFFFD\tb\r\nc\uFFFDd\uFFFD");
	buffer_free(&out);
}

TEST(patterns_find_groups_and_own_up_to_faults)
{
	struct buffer text = {0};
	assert_null(pattern_compile(span_of("a(b"), 0, &text));
	assert_non_null(strstr(buffer_string(&text), "parenthesis"));

	struct pattern *pattern = pattern_compile(span_of("É(\\w+)(!)?"),
						  PATTERN_CASELESS, &text);
	span groups[3];
	assert_int_equal(
		pattern_search(pattern, span_of("un été"), 0, groups, 3),
		PATTERN_FOUND);
	assert_span(groups[1], "té");
	assert_null(groups[2].data);
	assert_int_equal(pattern_test(pattern, span_of("\xFF")),
			 PATTERN_ABSENT);
	pattern_free(pattern);

	pattern = pattern_compile(span_of("^(a+)+$"), 0, &text);
	text.size = 0;
	buffer_add_repeated(&text, 'a', 60);
	buffer_add_byte(&text, 'b');
	assert_int_equal(pattern_test(pattern, buffer_span(&text)),
			 PATTERN_GAVE_UP);
	pattern_free(pattern);
	buffer_free(&text);
}

static bool is_offered(const struct pattern_index *index, const char *text,
		       size_t number)
{
	pattern_numbers found = {0};
	bool offered = false;
	pattern_index_find(index, span_of(text), &found);
	vector_each(each, &found)
		offered |= *each == number;
	vector_free(&found);
	return offered;
}

TEST(an_index_offers_each_pattern_that_matches)
{
	static const char *const matching[][2] = {
		{"^https?://Shop\\.test/", "http://shop.TEST/"},
		{"longer\\.test|b\\.test", "b.test"},
		{"longer\\.test|b", "b"},
		{"(www\\.long\\.)?abc", "abc"},
		{"abcd?efgh*ijkl{0,2}", "abcefgijk"},
		{"[]abcdef|(]xyz", "axyz"},
		{"[[:alpha:]abcdef]xyz", "qxyz"},
		{"(?x) a b c d", "abcd"},
		{"\\x41bcd", "abcd"},
		{"\\Qa|b\\Ecd", "a|bcd"},
		{"caféé?s", "CAFÉS"},
		{"kiosk", "\u212aiosk"},
	};
	struct pattern_index index = {0};
	for (size_t i = 0; i < PATTERN_INDEX_FEW; i++)
		pattern_index_add(&index, span_of("other\\.test"));
	for (size_t i = 0; i < COUNT_OF(matching); i++) {
		pattern_index_add(&index, span_of(matching[i][0]));
		assert_true(
			is_offered(&index, matching[i][1], index.count - 1));
		assert_false(i < 5 && is_offered(&index, matching[i][1], 0));
	}
	pattern_index_free(&index);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(spans_cut_into_parts_and_words),
		cmocka_unit_test(buffers_format_long_text_and_extreme_numbers),
		cmocka_unit_test(tables_count_like_an_array_across_clears),
		cmocka_unit_test(utf8_refuses_what_the_standard_does),
		cmocka_unit_test(a_radix_sort_keeps_equal_keys_in_order),
		cmocka_unit_test(utf8_twins_agree),
		cmocka_unit_test(printable_text_cannot_drive_a_terminal),
		cmocka_unit_test(an_index_offers_each_pattern_that_matches),
		cmocka_unit_test(patterns_find_groups_and_own_up_to_faults),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
