#include "unit.h"

#include <stdio.h>

#include "core/record/json_string.h"
#include "core/record/splitter.h"
#include "core/simd.h"
#include "core/utf8.h"

static void assert_written(const struct record *record, const char *wanted)
{
	struct buffer out = {0};
	record_write(record, &out);
	assert_span(buffer_span(&out), wanted);
	buffer_free(&out);
}

TEST(invalid_json_is_refused)
{
	const char *bad[] = {
		"{",
		"{\"a\"}",
		"{\"a\":}",
		"{\"a\":1,}",
		"{a:1}",
		"{\"a\":01}",
		"{\"a\":1.}",
		"{\"a\":-}",
		"{\"a\":1e}",
		"{\"a\":tru}",
		"{\"a\":NaN}",
		"{\"a\":[1,]}",
		"{\"a\":[1}",
		"{\"a\":\"\\x\"}",
		"{\"a\":\"\\u12\"}",
		"{\"a\":\"\t\"}",
		"{\"a\":\"b}",
		"{\"a\":1} x",
		"{\"a\":1 \"b\":2}",
		"[1]",
	};
	struct record record = {0};
	for (size_t i = 0; i < COUNT_OF(bad); i++)
		if (!record_parse(&record, span_of(bad[i])))
			fail_msg("accepted %s", bad[i]);
	record_free(&record);
	assert_null(json_check(span_of(" [1, {\"a\": null}] ")));
	assert_non_null(json_check(span_of("1 2")));
}

TEST(fields_are_changed_in_place_and_the_rest_pass)
{
	struct record record = {0};
	assert_null(record_parse(
		&record,
		span_of("{\"\\u0061\": 1.50e1, \"b\": \"\\u00e9\\ud83d\\ude00\\ud800\", \"c\": [ 1 ], \"d\":0, \"d\":1}")));
	assert_span(record_get(&record, "a"), "1.50e1");
	assert_span(record_get(&record, "d"), "1");
	assert_span(record_text(&record, "b"), "é\U0001F600\uFFFD");
	assert_null(record_text(&record, "a").data);
	record_set_text(&record, "b", span_of("\"\n\x7F\xC2\x9B\xFF«"));
	record_remove(&record, "d");
	record_set_decimal(&record, "e", 0.0496, 3);
	record_set_decimal(&record, "f", -1.9996, 3);
	record_set_text(&record, "g\"", NO_SPAN);
	assert_written(
		&record,
		"{\"a\":1.50e1,\"b\":\"\\\"\\n\\u007f\\u009b\uFFFD«\",\"c\":[ 1 ],\"e\":0.05,\"f\":-2,\"g\\\"\":null}");
	record_free(&record);
}

TEST(paths_reach_into_objects_and_lists)
{
	struct record record = {0};
	assert_null(record_parse(
		&record,
		span_of("{\"a.b\":1,\"m\":{\"x.y\":2,\"l\":[{\"u\":3},4]}}")));
	assert_span(record_get_path(&record, span_of("a.b")), "1");
	assert_span(record_get_path(&record, span_of("m.x.y")), "2");
	assert_span(record_get_path(&record, span_of("m.l.0.u")), "3");
	assert_span(record_get_path(&record, span_of("m.l.1")), "4");
	assert_null(record_get_path(&record, span_of("m.l.2")).data);
	assert_null(record_get_path(&record, span_of("m.l.u")).data);
	record_free(&record);
}

TEST(unchecked_json_gives_what_precedes_a_fault)
{
	span sloppy =
		span_of("{\"a\":\"two\nlines\",\"b\":[1,],\"c\":oops,\"d\":1}");
	assert_span(json_member(sloppy, "a"), "\"two\nlines\"");
	assert_span(json_member(sloppy, "b"), "[1,]");
	assert_null(json_member(sloppy, "d").data);
}

static void add_random_pieces(struct buffer *out, uint64_t *seed,
			      const char *const *pieces, uint32_t kinds)
{
	uint32_t sparseness = 1U << random_below(seed, 6);
	out->size = 0;
	for (uint32_t left = random_below(seed, 300); left; left--)
		buffer_add_string(out,
				  random_below(seed, sparseness)
					  ? "n"
					  : pieces[random_below(seed, kinds)]);
}

TEST(string_twins_agree)
{
	static const char *const pieces[] = {
		"\\\\", "\\\"",    "\\n", "\\r", "\\t", "\\/",
		"\\b",  "\\u00e9", "é",   "r",   " ",   /* faults: */ "\\",
		"\"",   "\n",      "\\ "};
	struct buffer text = {0}, unescaped[2] = {0};
	uint64_t seed = 3;
	for (int round = 0; round < 20000; round++) {
		add_random_pieces(&text, &seed, pieces,
				  COUNT_OF(pieces) - (round % 2 ? 4 : 0));
		buffer_add_byte(&text, '"');
		const char *ends[2], *error;
		for (int wide = 0; wide < 2; wide++) {
			simd_widest_allowed =
				wide ? SIMD_AVX2 + round % 2 : SIMD_PLAIN;
			ends[wide] = json_string_end(buffer_span(&text),
						     round % 3, &error);
			unescaped[wide].size = 0;
			json_add_unescaped(&unescaped[wide],
					   buffer_span(&text));
		}
		assert_ptr_equal(ends[0], ends[1]);
		assert_true(span_equal(buffer_span(&unescaped[0]),
				       buffer_span(&unescaped[1])));
	}
	buffer_free(&text);
	buffer_free(&unescaped[0]);
	buffer_free(&unescaped[1]);
}

TEST(a_field_that_is_decoded_ahead_reads_as_any_other)
{
	static const char *const pieces[] = {"\\\\",
					     "\\\"",
					     "\\n",
					     "\\u00e9",
					     "\\ud83d",
					     "é",
					     /* faults: */ "\\",
					     "\\u00",
					     "\"",
					     "\t",
					     "\",\"html\":\""};
	struct buffer inside = {0}, line = {0}, taken = {0};
	struct record eager = {0}, plain = {0};
	uint64_t seed = 5;
	for (int round = 0; round < 5000; round++) {
		add_random_pieces(&inside, &seed, pieces,
				  COUNT_OF(pieces) - (round % 2 ? 5 : 0));
		line.size = 0;
		buffer_printf(&line, "{\"html\":\"%s%s", buffer_string(&inside),
			      round % 7 ? "\",\"n\":1}" : "");
		span error = span_of(record_parse(&plain, buffer_span(&line)));
		assert_true(span_equal(
			error,
			span_of(record_parse(&eager, buffer_span(&line)))));
		if (error.data)
			continue;
		assert_true(span_equal(record_get(&plain, "html"),
				       record_get(&eager, "html")));
		for (int again = 0; again < 2; again++) {
			assert_true(record_take_text(&eager, "html", &taken));
			assert_true(span_equal(buffer_span(&taken),
					       record_text(&plain, "html")));
		}
	}
	record_free(&eager);
	record_free(&plain);
	buffer_free(&inside);
	buffer_free(&line);
	buffer_free(&taken);
}

TEST(an_odd_byte_is_escaped_at_any_place_in_a_short_name_or_text)
{
	static const char *const odd[][2] = {
		{"\"", "\\\""},      {"\\", "\\\\"},     {"\n", "\\n"},
		{"\x7F", "\\u007f"}, {"\xFF", "\uFFFD"}, {"{", "{"},
		{"a", "a"}};
	const char *letters = "abcdefghijklmnopqrstuvwxyz_abcdefgh";
	for (int size = 0; letters[size]; size++)
		for (int at = 0; at <= size; at++)
			for (size_t i = 0; i < COUNT_OF(odd); i++) {
				char text[64], escaped[64], wanted[160];
				snprintf(text, sizeof text, "%.*s%s%.*s", at,
					 letters, odd[i][0], size - at,
					 letters + at);
				snprintf(escaped, sizeof escaped, "%.*s%s%.*s",
					 at, letters, odd[i][1], size - at,
					 letters + at);
				snprintf(wanted, sizeof wanted,
					 "{\"%s\":\"%s\"}", escaped, escaped);
				struct record record = {0};
				record_append_text(&record, text,
						   span_of(text));
				assert_written(&record, wanted);
				record_free(&record);
			}
}

TEST(any_text_survives_writing_and_reading)
{
	static const char *const pieces[] = {"\\",   "\"",   "\n",
					     "\x01", "\x7F", "\xC2\x85",
					     "«",    "語",   "\\u0041"};
	struct buffer text = {0}, json = {0}, again = {0};
	uint64_t seed = 4;
	for (int round = 0; round < 5000; round++) {
		add_random_pieces(&text, &seed, pieces, COUNT_OF(pieces));
		json.size = again.size = 0;
		simd_widest_allowed = SIMD_PLAIN;
		json_add_string(&again, buffer_span(&text));
		simd_widest_allowed = SIMD_AVX2 + round % 2;
		json_add_string(&json, buffer_span(&text));
		assert_true(
			span_equal(buffer_span(&again), buffer_span(&json)));
		again.size = 0;
		assert_null(json_check(buffer_span(&json)));
		json_add_text(&again, buffer_span(&json));
		assert_true(
			span_equal(buffer_span(&again), buffer_span(&text)));
	}
	buffer_free(&text);
	buffer_free(&json);
	buffer_free(&again);
}

TEST(items_are_the_same_however_the_bytes_arrive)
{
	span input = span_of(
		"{\"a\":1}\r\n\n{\n \"b\": \"}\\\"\"\n}\n{\"torn\":\"x\n{\"torn\":1,\n[\n{\"c\":[]}");
	span whole = span_of("[ {\"c\":[]},\n{\"d\":1}, 7 ]\n{\"e\":1}");
	const struct {
		span input;
		const char *items;
	} cases[] = {
		{input,
		 "1{\"a\":1}|3{\n \"b\": \"}\\\"\"\n}|6{\"torn\":\"x|7{\"torn\":1,\n[|9{\"c\":[]}|"},
		{whole, "1{\"c\":[]}|2{\"d\":1}|27|3{\"e\":1}|"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		for (size_t step = 1; step <= cases[i].input.size; step++) {
			struct splitter splitter = {0};
			struct batch batch = {0};
			span all = cases[i].input;
			for (size_t size = step; size < all.size; size += step)
				splitter_run(&splitter, span_head(all, size),
					     false, &batch);
			splitter_run(&splitter, all, true, &batch);
			vector_each(item, &batch.items)
				buffer_printf(&batch.bytes, "%zu%.*s|",
					      item->line, (int)item->size,
					      all.data + item->offset);
			assert_span(buffer_span(&batch.bytes), cases[i].items);
			batch_free(&batch);
		}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(invalid_json_is_refused),
		cmocka_unit_test(fields_are_changed_in_place_and_the_rest_pass),
		cmocka_unit_test(paths_reach_into_objects_and_lists),
		cmocka_unit_test(unchecked_json_gives_what_precedes_a_fault),
		cmocka_unit_test(string_twins_agree),
		cmocka_unit_test(
			a_field_that_is_decoded_ahead_reads_as_any_other),
		cmocka_unit_test(
			an_odd_byte_is_escaped_at_any_place_in_a_short_name_or_text),
		cmocka_unit_test(any_text_survives_writing_and_reading),
		cmocka_unit_test(items_are_the_same_however_the_bytes_arrive),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
