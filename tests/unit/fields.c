/* The table of fields, kinds of record, and claims. */
#include "unit.h"

#include <stdio.h>

#include "core/record/claim.h"
#include "feed/query/identity.h"

#define UUID "\"50735e1d-06db-11f2-871f-1f07054e8a06\""
#define SELECTED "\"href\":null,\"source\":null"

static struct record record;
static struct identity identity;

static void parse(const char *json)
{
	assert_null(record_parse(&record, span_of(json)));
}

static unsigned writers_of(const char *json)
{
	parse(json);
	struct record_kind kind;
	record_kind(&kind, &record);
	return kind.writers & (BY_NUGGET | BY_ROW | BY_PAGE | BY_ARTICLE);
}

/* It lasts until the record is next parsed. */
static const char *key_of(struct record *source)
{
	identity_of(&identity, source);
	return arena_copy(&record.arena, identity.key).data;
}

TEST(each_name_finds_its_field)
{
	for (enum field_id id = 0; id < FIELD_USERS; id++)
		assert_int_equal(field_find(span_of(own_fields[id].name)), id);
	assert_int_equal(field_find(span_of("Text")), FIELD_USERS);
	assert_int_equal(field_find(NO_SPAN), FIELD_USERS);
}

TEST(the_names_that_ids_leave_out_never_change)
{
	struct buffer names = {0};
	for (enum field_id id = 0; id < FIELD_USERS; id++)
		if (field_has(id, FIELD_UNCOUNTED))
			buffer_printf(&names, "%s ", own_fields[id].name);
	assert_string_equal(
		buffer_string(&names),
		"visited timestamp uuid template timestamp_UTC "
		"keywords date_reason news news_score news_reason "
		"first_seen wash_channel wash_columns wash_version ");
	buffer_free(&names);
}

TEST(kinds_rest_on_evidence)
{
	static const struct {
		unsigned writers;
		const char *json;
	} cases[] = {
		{BY_NUGGET, "{\"text\":\"a\",\"uuid\":" UUID ",\"batch\":" UUID
			    ",\"mine\":1}"},
		{BY_NUGGET,
		 "{\"text\":\"a\",\"tag\":\"p\",\"position\":0," SELECTED "}"},
		{0,
		 "{\"text\":\"a\",\"tag\":\"p\",\"position\":0,\"name\":\"b\"}"},
		{0, "{\"text\":\"a\",\"uuid\":" UUID
		    ",\"batch\":\"7\",\"total\":1,\"lab\":1}"},
		{0, "{\"text\":\"a\",\"position\":1,\"total\":38}"},
		{BY_PAGE,
		 "{\"url\":\"a\",\"status\":200,\"type\":\"text/html\"}"},
		{BY_PAGE,
		 "{\"path\":\"a\",\"type\":\"text/html\",\"html\":\"\"}"},
		{0, "{\"url\":\"a\",\"status\":3,\"type\":\"book\"}"},
		{BY_ROW,
		 "{\"path\":\"a\",\"type\":\"text/html\"," SELECTED "}"},
		{BY_ARTICLE, "{\"text\":\"a\",\"confidence\":0.9}"},
		{0, "{\"text\":\"a\",\"confidence\":90}"},
		{0, "{\"name\":\"a\",\"confidence\":0.9}"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		if (writers_of(cases[i].json) != cases[i].writers)
			fail_msg("%s", cases[i].json);
}

TEST(no_choice_of_columns_makes_a_row_another_kind)
{
	static const char *const values[] = {"\"1\"",         "\"p\"",
					     "\"0.9\"",       "null",
					     "\"text/html\"", "[\"a\"]"};
	struct buffer json = {0};
	uint64_t seed = 1;
	for (int round = 0; round < 2000; round++) {
		json.size = 0;
		buffer_add_byte(&json, '{');
		for (enum field_id id = 0; id < FIELD_USERS; id++)
			if (id != FIELD_source &&
			    random_below(&seed, 1 + round % 9) == 0)
				buffer_printf(
					&json, "\"%s\":%s,",
					own_fields[id].name,
					values[random_below(&seed,
							    COUNT_OF(values))]);
		buffer_add_string(&json, SELECTED "}");
		parse(buffer_string(&json));
		struct record_kind kind;
		record_kind(&kind, &record);
		assert_int_equal(kind.writers, BY_ROW);
	}
	buffer_free(&json);
}

static void write_as(unsigned writer, const char *name)
{
	struct claim claim = claim_begin(&record, writer);
	record_set(&record, name, span_of("7"));
	if (writer == BY_ENTRY)
		record_set(&record, "channel", span_of("{\"format\":\"rss\"}"));
	claim_end(&record, claim);
}

static void check_claim(const struct own_field *own, unsigned writer)
{
	char row[128], moved[64];
	snprintf(row, sizeof row, "{\"a\":1,\"%s\":\"mine\"," SELECTED "}",
		 own->name);
	snprintf(moved, sizeof moved, "%s_", own->name);
	struct record stored = {0};
	record_parse(&stored, span_of(row));
	/* Version 1 wrote over the user's value, or did not write at all. */
	if (!(own->added_by & writer))
		record_set(&stored, own->name, span_of("7"));
	parse(row);
	write_as(writer, own->name);
	if (!(own->traits & FIELD_SHARED))
		assert_span(record_text(&record, moved), "mine");
	assert_string_equal(key_of(&record), key_of(&stored));
	record_free(&stored);
	if (!(own->added_by & writer))
		return;
	parse(writer == BY_ENTRY ? "{" SELECTED "}" : "{\"a\":1}");
	const char *key = key_of(&record);
	write_as(writer, own->name);
	/* Other writers may see a record again, but an entry is made once. */
	if (writer != BY_ENTRY)
		write_as(writer, own->name);
	assert_false(record_has(&record, moved));
	assert_string_equal(key_of(&record), key);
}

TEST(no_field_costs_a_users_value_or_a_stored_identity)
{
	for (const struct own_field *own = own_fields; own->name; own++)
		for (unsigned writer = 1; writer <= own->writers; writer <<= 1)
			if (own->writers & writer && writer != BY_ANY)
				check_claim(own, writer);
}

TEST(a_moved_value_takes_the_first_free_name_and_keeps_its_place)
{
	struct buffer out = {0};
	parse("{\"type\":1,\"type_\":2}");
	assert_string_equal(record_move_aside(&record, "type"), "type__");
	record_write(&record, &out);
	assert_span(buffer_span(&out), "{\"type__\":1,\"type_\":2}");
	buffer_free(&out);
}

TEST(pins_count_in_place_of_fields)
{
	parse("{\"a\":1,\"b\":2,\"c\":3,\"wash_identity\":{ }}");
	record_pin(&record, "b", NO_SPAN);
	record_pin(&record, "c", span_of("4"));
	record_pin(&record, "c", span_of("5"));
	record_pin(&record, "d", span_of("6"));
	assert_null(json_check(record_get(&record, RECORD_PINS)));
	assert_string_equal(key_of(&record), " {1:a=1;1:c=4;1:d=6;}");

	parse("{\"url\":\"https://example.com/\"}");
	record_pin(&record, "b", NO_SPAN);
	assert_false(record_has(&record, RECORD_PINS));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_name_finds_its_field),
		cmocka_unit_test(the_names_that_ids_leave_out_never_change),
		cmocka_unit_test(kinds_rest_on_evidence),
		cmocka_unit_test(no_choice_of_columns_makes_a_row_another_kind),
		cmocka_unit_test(
			no_field_costs_a_users_value_or_a_stored_identity),
		cmocka_unit_test(
			a_moved_value_takes_the_first_free_name_and_keeps_its_place),
		cmocka_unit_test(pins_count_in_place_of_fields),
	};
	int failed = cmocka_run_group_tests(tests, NULL, NULL);
	record_free(&record);
	identity_free(&identity);
	return failed;
}
