#include "unit.h"

#include <math.h>

#include "core/hashset.h"
#include "core/utf8.h"
#include "feed/query/identity.h"
#include "feed/query/ranking.h"
#include "feed/query/sortkey.h"
#include "feed/query/where.h"
#include "text/words/sketch.h"

static struct record record;
static struct buffer one, other;
static value_list values;

static struct record *parsed(const char *json)
{
	assert_null(record_parse(&record, span_of(json)));
	return &record;
}

static void assert_tests(const char *tests, enum where_result wanted)
{
	parsed("{\"t\":\"Ferry é\",\"n\":12,\"zero\":0,\"price\":\"$12.50\","
	       "\"zip\":\"01234\",\"id\":12345678901234567890,\"no\":false,"
	       "\"nil\":null,\"empty\":\"\",\"list\":[],\"tags\":[\"a\",3],"
	       "\"published\":\"2024-03-12T23:30-05:00\",\"day\":\"5 May 2020\","
	       "\"timestamp\":1710000000000,\"a.b\":1,\"eq\":\"x=y\","
	       "\"m\":{\"k\":[{\"w\":\"x\"},{\"w\":\"y\"},7]}}");
	for (span rest = span_of(tests); rest.data;) {
		span test = span_cut(&rest, ';');
		struct where *where = where_compile(test, &one);
		if (!where || where_test(where, &record, &values) != wanted)
			fail_msg("%.*s", SPAN_FORMAT(test));
		else
			where_free(where);
	}
}

TEST(where_tests_presence)
{
	assert_tests("t;zero;tags;.m.k;m.k.w;a.b;!no;!nil;!empty;!list;! x;"
		     "!m.k.z;!t.x",
		     WHERE_HOLDS);
	assert_tests("!t;no;nil;empty;list;x;m.k.5", WHERE_FAILS);
}

TEST(where_compares_text)
{
	assert_tests("t=Ferry é;t == 'Ferry é';t!=Ferry;x!=1;t<G;t>=Ferry;"
		     "t~^F.*é$;t~(?i)ferry;t!~bus;eq=x=y;no=false;nil=null;"
		     "t!=salt and pepper;t!='a or b=c';"
		     "empty=;tags=a;tags!=b;m.k.w=y;m.k.0.w=x;n~^12$",
		     WHERE_HOLDS);
	assert_tests("t=ferry é;t~ferry;x=;x~.*;nil~.;nil<z;tags!=a;m.k.0.w=y",
		     WHERE_FAILS);
}

TEST(where_compares_numbers)
{
	assert_tests("n=12.0;n>9;n<100;n<=12;n>-1;price<20;price=12.5;"
		     "price<100 EUR;price=USD 12.5;n>9 points;n<100kg;"
		     "price>$9;tags>2;zip=01234;id=12345678901234567890",
		     WHERE_HOLDS);
	assert_tests("n>12;n<12;t>1;t<1;x<1;zip=1234;id=12345678901234567891",
		     WHERE_FAILS);
}

TEST(where_compares_dates_at_the_coarser_precision)
{
	assert_tests("published=2024;published=2024-03;published=2024-03-12;"
		     "published>2023;published>2024-03-13T04:00Z;"
		     "published=2024-03-13T04:30Z;published>1 March 2024;"
		     "published<yesterday;published=12 March 2024;"
		     "published<2 days ago;day<2021-01-01;timestamp>2024-03-01",
		     WHERE_HOLDS);
	assert_tests("published>2024-03-12;published<2024-03;t>2020-01-01;"
		     "t<2020-01-01;n<2020-01-01",
		     WHERE_FAILS);
}

TEST(bad_tests_are_refused)
{
	static const char *const bad[] = {"",
					  "!",
					  "=1",
					  "a<",
					  "a~(",
					  "published>soon",
					  "published>2024-13-45",
					  "a<2 and b=x",
					  "a=1||b = 2"};
	for (size_t i = 0; i < COUNT_OF(bad); i++) {
		one.size = 0;
		assert_null(where_compile(span_of(bad[i]), &one));
		assert_true(one.size);
	}
}

static span key_of(const char *json, struct buffer *out)
{
	struct identity identity = {0};
	identity_of(&identity, parsed(json));
	out->size = 0;
	buffer_add(out, identity.key);
	identity_free(&identity);
	return buffer_span(out);
}

static bool are_same(const char *a, const char *b)
{
	return span_equal(key_of(a, &one), key_of(b, &other));
}

/* Users' databases and feed readers hold UUIDs of these. */
TEST(identities_never_change)
{
	assert_span(key_of("{\"url\":\"https://Example.com/a?utm_term=1#b\"}",
			   &one),
		    "https://example.com/a");
	assert_span(
		key_of("{\"url\":\"http://u:p@example.com/a|b?c[]=5%\"}", &one),
		"http://example.com/a%7Cb?c%5B%5D=5%25");
	assert_span(key_of("{\"url\":\"urn:x\",\"n\":1}", &one), " 5:urn:x");
	assert_span(
		key_of("{\"text\":\"Hi\",\"href\":\"https://example.com/#a\","
		       "\"tag\":\"p\",\"position\":3}",
		       &one),
		"https://example.com/ {4:text\"2:Hi}");
	assert_span(
		key_of("{\"b\":[1,{\"y\":true,\"x\":null}],\"a\":\"\\u00e9\"}",
		       &one),
		" {1:a\"2:é1:b[=1;{1:y=true;}]}");
}

TEST(identity_ignores_the_run_and_nothing_else)
{
	assert_true(are_same(
		"{\"a\":1,\"uuid\":\"x\",\"timestamp\":1,\"first_seen\":2}",
		"{\"visited\":3,\"a\":1}"));
	assert_true(are_same(
		"{\"text\":\"a\",\"uuid\":\"1\",\"batch\":\"1\",\"total\":5}",
		"{\"text\":\"a\",\"uuid\":\"2\",\"batch\":\"2\",\"total\":6}"));
	assert_true(are_same(
		"{\"a\":1,\"href\":\"/x\",\"source\":\"http://example.com/1\"}",
		"{\"a\":1,\"href\":\"/x\",\"source\":\"http://example.com/2\"}"));
	assert_false(are_same("{\"a\":1,\"source\":\"http://example.com/1\"}",
			      "{\"a\":1,\"source\":\"http://example.com/2\"}"));
	assert_false(are_same("{\"text\":\"a\",\"position\":1,\"total\":5}",
			      "{\"text\":\"a\",\"position\":1,\"total\":6}"));
	assert_true(are_same("{\"a\":1,\"href\":null,\"source\":null,"
			     "\"template\":\"Shop\",\"news\":true,"
			     "\"news_score\":0.9,\"date_reason\":\"x\"}",
			     "{\"a\":1}"));
	assert_false(are_same("{\"news\":\"a\"}", "{\"news\":\"b\"}"));
	assert_false(are_same("{\"template\":1}", "{\"template\":2}"));
	assert_false(are_same("{\"a\":\"1\"}", "{\"a\":1}"));
	assert_false(are_same(
		"{\"text\":\"\",\"tag\":\"img\",\"position\":1,\"html\":\"a\"}",
		"{\"text\":\"\",\"tag\":\"img\",\"position\":1,\"html\":\"b\"}"));
}

static span sort_key(const char *value, bool descending, struct buffer *key)
{
	record_clear(&record);
	record_set(&record, "v", span_of(value));
	key->size = 0;
	static struct date_order order;
	struct sort_field field = {span_of("v"), descending, &order};
	sortkey_add(key, &field, 1, &record, &values);
	return buffer_span(key);
}

TEST(sort_keys_order_values_both_ways)
{
	static const char *const kinds[][13] = {
		{"-1e9", "-2", "0", "\"$9.50\"", "10", "\"EUR 20\"",
		 "\"87 points\"", "\"87 votes\"", "\"EUR 1,299.00\"",
		 "\"1,300 points\"", "12345678901234567890",
		 "12345678901234567891"},
		{"\"2024-03\"", "\"2024-03-12T09:00+05:00\"",
		 "\"2024-03-12T08:00Z\""},
		{"\"a\"", "\"a b\"", "\"B\"", "\"b\"", "\"écu\"", "\"f 9\"",
		 "\"F 10\""},
	};
	for (size_t k = 0; k < COUNT_OF(kinds); k++) {
		for (const char *const *v = kinds[k]; v[1]; v++) {
			assert_true(span_compare(
					    sort_key(v[0], false, &one),
					    sort_key(v[1], false, &other)) < 0);
			assert_true(span_compare(sort_key(v[0], true, &one),
						 sort_key(v[1], true, &other)) >
				    0);
			assert_true(span_compare(sort_key(v[0], true, &one),
						 sort_key("null", true,
							  &other)) < 0);
		}
	}
}

static void rank_at_random(struct ranking *ranking)
{
	uint64_t seed = 1;
	for (uint64_t place = 0; place < 5000; place++) {
		char key[2] = {(char)random_below(&seed, 100)};
		struct ranking_pick pick = {place, place,
					    random_below(&seed, 3000),
					    .key = {key, sizeof key}};
		pick.dating.seen = date_from_unix(random_below(&seed, 9), 0);
		ranking_add(ranking, pick);
	}
	ranking_finish(ranking);
}

TEST(a_limit_gives_the_start_of_the_whole_ranking)
{
	for (int folds = 0; folds < 2; folds++) {
		struct ranking whole = {SIZE_MAX, folds};
		rank_at_random(&whole);
		for (size_t limit = 0; limit < 2000; limit = limit * 3 + 1) {
			struct ranking top = {limit, folds};
			rank_at_random(&top);
			assert_int_equal(top.ranks.count, limit);
			for (size_t i = 0; i < limit; i++)
				assert_int_equal(
					top.ranks.items[i].picks->place,
					whole.ranks.items[i].picks->place);
			ranking_free(&top);
		}
		ranking_free(&whole);
	}
}

/* Text `number`, of which one word in `rarity` is changed, or none for 0. */
static struct sketch sketch_of(uint64_t number, uint32_t rarity, bool chinese)
{
	uint64_t seed = number;
	one.size = 0;
	uint32_t length = 60 + random_below(&seed, 200);
	for (uint32_t i = 1; i <= length; i++) {
		uint32_t word = random_below(&seed, 3000);
		word += rarity && i % rarity == 0;
		if (chinese)
			utf8_add(&one, U'一' + word);
		else
			buffer_printf(&one, "w%u ", word);
	}
	struct sketch sketch;
	assert_true(sketch_make(&sketch, buffer_span(&one), &other));
	return sketch;
}

TEST(sketches_tell_near_copies_from_other_texts)
{
	enum { TEXTS = 3000 };
	struct sketch_index index = {0};
	size_t near_kept = 0, far_kept = 0;
	for (uint64_t i = 0; i < TEXTS; i++) {
		struct sketch sketch = sketch_of(i, 0, i & 1);
		assert_true(sketch_index_add(&index, &sketch));
	}
	for (uint64_t i = 0; i < TEXTS; i++) {
		struct sketch near = sketch_of(i, 40, i & 1);
		struct sketch far = sketch_of(i, 6, i & 1);
		near_kept += sketch_index_add(&index, &near);
		far_kept += sketch_index_add(&index, &far);
	}
	assert_uint_in_range(near_kept, 0, TEXTS / 200);
	assert_uint_in_range(far_kept, TEXTS - TEXTS / 1000, TEXTS);
	sketch_index_free(&index);
}

TEST(a_hashset_keeps_its_members_as_it_grows)
{
	struct hashset set = {0};
	for (uint64_t i = 0; i < 9000; i += 2)
		assert_true(hashset_add(&set, i * 0x9E3779B97F4A7C15));
	for (uint64_t i = 0; i < 9000; i++)
		assert_int_equal(hashset_has(&set, i * 0x9E3779B97F4A7C15),
				 i % 2 == 0);
	assert_false(hashset_add(&set, 0));
	hashset_free(&set);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(where_tests_presence),
		cmocka_unit_test(where_compares_text),
		cmocka_unit_test(where_compares_numbers),
		cmocka_unit_test(where_compares_dates_at_the_coarser_precision),
		cmocka_unit_test(bad_tests_are_refused),
		cmocka_unit_test(identities_never_change),
		cmocka_unit_test(identity_ignores_the_run_and_nothing_else),
		cmocka_unit_test(sort_keys_order_values_both_ways),
		cmocka_unit_test(a_limit_gives_the_start_of_the_whole_ranking),
		cmocka_unit_test(sketches_tell_near_copies_from_other_texts),
		cmocka_unit_test(a_hashset_keeps_its_members_as_it_grows),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
