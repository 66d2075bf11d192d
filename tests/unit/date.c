#include <time.h>

#include "text/date/date_scan.h"
#include "unit.h"

static void assert_written(void (*add)(struct buffer *, struct date),
			   const char *text, const char *wanted)
{
	struct date date;
	struct buffer out = {0};
	assert_int_equal(date_parse(span_of(text), NULL, &date), *wanted != 0);
	add(&out, date);
	assert_span(buffer_span(&out), wanted);
	buffer_free(&out);
}

static struct date random_moment(uint64_t *seed)
{
	int offset = 15 * ((int)random_below(seed, 100) - 44);
	return date_from_unix(random_below(seed, 4000000000U), offset);
}

TEST(the_calendar_agrees_with_the_c_library)
{
	uint64_t seed = 1;
	for (int i = 0; i < 20000; i++) {
		time_t moment = (time_t)random_below(&seed, 3000000) * 86413 -
				62135596800;
		struct tm wanted;
		gmtime_r(&moment, &wanted);
		struct date date = date_from_unix(moment, 0);
		assert_int_equal(date.year, wanted.tm_year + 1900);
		assert_int_equal(date.month, wanted.tm_mon + 1);
		assert_int_equal(date.day, wanted.tm_mday);
		assert_int_equal(date_to_unix(date), moment);
	}
	assert_false(date_from_unix(INT64_MAX, 0).precision);
	assert_false(date_from_unix(INT64_MIN, 60).precision);
}

TEST(what_is_written_is_read_back)
{
	void (*const writers[])(struct buffer *, struct date) = {
		date_add_iso, date_add_rfc3339, date_add_rfc822};
	uint64_t seed = 2;
	struct buffer out = {0};
	for (int i = 0; i < 9000; i++) {
		struct date date = random_moment(&seed), read;
		out.size = 0;
		writers[i % 3](&out, date);
		assert_true(date_parse(buffer_span(&out), NULL, &read));
		assert_int_equal(date_to_unix(read), date_to_unix(date));
		assert_int_equal(read.offset, date.offset);
	}
	buffer_free(&out);
}

/* Wherever a date lies in the scanner's window, the tables give what iso.c
 * does. */
TEST(iso_among_words_is_read_as_it_is_alone)
{
	uint64_t seed = 3;
	struct buffer text = {0};
	struct date_locale locale = date_locale_of(&(struct date_context){0});
	for (size_t words = 0; words < 600; words++) {
		struct date date = random_moment(&seed);
		text.size = 0;
		for (size_t i = 0; i < 2 * words; i++) {
			if (i == words)
				date_add_iso(&text, date);
			buffer_add_string(&text, " word ");
		}
		struct text_dates found;
		date_find_in_text(buffer_span(&text), &locale, (struct date){0},
				  &found);
		assert_int_equal(found.published.date.precision,
				 words ? DATE_SECOND : DATE_NONE);
		if (words)
			assert_int_equal(date_to_unix(found.published.date),
					 date_to_unix(date));
	}
	buffer_free(&text);
}

TEST(persian_days_follow_one_another)
{
	int64_t expected = date_day_number(date_of_day(1991, 3, 21));
	struct buffer text = {0};
	for (int i = 0; i < 60 * 12 * 31; i++) {
		text.size = 0;
		buffer_printf(&text, "%d/%d/%d", 1370 + i / 372,
			      i / 31 % 12 + 1, i % 31 + 1);
		struct date date;
		if (date_parse(buffer_span(&text),
			       &(struct date_context){span_of("fa")}, &date))
			assert_int_equal(date_day_number(date), expected++);
	}
	assert_int_equal(expected, date_day_number(date_of_day(2051, 3, 21)));
	buffer_free(&text);
}

TEST(precision_is_kept)
{
	assert_written(date_add_iso, "2024", "2024");
	assert_written(date_add_iso, " 2024-03 ", "2024-03");
	assert_written(date_add_iso, "2024-03-12t09:30+0100",
		       "2024-03-12T09:30+01:00");
	assert_written(date_add_iso, "2016-12-31T23:59:60.5Z",
		       "2016-12-31T23:59:59Z");
	assert_written(date_add_iso, "20240312093000", "2024-03-12T09:30:00");
	assert_written(date_add_rfc3339, "2024-03", "2024-03-01T00:00:00Z");
	assert_written(date_add_rfc822, "2024-03-12",
		       "Tue, 12 Mar 2024 00:00:00 +0000");
}

TEST(what_is_no_date_is_refused)
{
	const char *texts[] = {"",
			       "0",
			       "-1",
			       "2023-02-29",
			       "0000-00-00 00:00:00",
			       "2 days ago",
			       "March 4",
			       "12345678901234567890"};
	for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
		assert_written(date_add_iso, texts[i], "");
	struct date date;
	assert_false(date_parse(NO_SPAN, NULL, &date));
	assert_false(date_parse_iso(span_of("2024-03-12T25:00"), &date));
	assert_false(date_parse_iso(span_of("4 March 2024"), &date));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_calendar_agrees_with_the_c_library),
		cmocka_unit_test(what_is_written_is_read_back),
		cmocka_unit_test(iso_among_words_is_read_as_it_is_alone),
		cmocka_unit_test(persian_days_follow_one_another),
		cmocka_unit_test(precision_is_kept),
		cmocka_unit_test(what_is_no_date_is_refused),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
