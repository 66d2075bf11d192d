/* A test of --where on the first line, and a record after it. */
#include "fuzz.h"

#include "feed/query/identity.h"
#include "feed/query/sortkey.h"
#include "feed/query/where.h"

static void check_sort_key(span path, struct record *record, value_list *values)
{
	struct date_order order = {0};
	struct buffer key = {0};
	sortkey_add(&key, &(struct sort_field){path, true, &order}, 1, record,
		    values);
	if (sortkey_is_open(buffer_span(&key)))
		sortkey_settle(key.data, &key.size);
	require(key.size && !sortkey_is_open(buffer_span(&key)));
	buffer_free(&key);
}

static void check_record(span test, struct record *record)
{
	struct buffer scratch = {0}, opposite = {0};
	value_list values = {0};
	struct where *where = where_compile(test, &scratch);
	require(where || scratch.size);
	if (where) {
		enum where_result result = where_test(where, record, &values);
		buffer_add_byte(&opposite, '!');
		buffer_add(&opposite, test);
		struct where *negated =
			where_compile(buffer_span(&opposite), &scratch);
		if (ascii_is_letter(*test.data))
			require(negated && (result == WHERE_GAVE_UP ||
					    where_test(negated, record,
						       &values) != result));
		if (negated)
			where_free(negated);
		where_free(where);
	}
	vector_each(field, &record->fields)
		check_sort_key(field->name, record, &values);
	struct identity identity = {0};
	identity_of(&identity, record);
	require(identity.key.size);
	identity_free(&identity);
	vector_free(&values);
	buffer_free(&scratch);
	buffer_free(&opposite);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	span rest = {(const char *)data, size}, test = span_cut(&rest, '\n');
	struct record record = {0};
	if (record_parse(&record, rest))
		record_clear(&record);
	check_record(test, &record);
	record_free(&record);
	return 0;
}
