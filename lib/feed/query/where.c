#include "feed/query/where.h"

#include <pthread.h>
#include <stdatomic.h>

#include "core/pattern.h"
#include "core/record/fields.h"
#include "core/report.h"
#include "core/utf8.h"
#include "feed/query/dating.h"
#include "feed/query/field_amount.h"

/* An operator is the set of outcomes that it accepts. */
enum { LESS = 1, EQUAL = 2, GREATER = 4, MATCHES = 8, PRESENT = 16 };

/* A double tells apart all numbers of this many digits, and no longer ids. */
enum { EXACT_DIGITS = 15 };

enum { EXAMPLE_SIZE = 60 };

/* The values that were neither the number nor the date that a test needs. */
struct unreadable {
	pthread_mutex_t lock;
	size_t count;
	struct buffer example; /* the least, so that threads have no say */
};

/* What the threads have seen of one of a test's fields. */
struct tested_field {
	span path;
	atomic_bool was_met, has_held;
};

struct where {
	struct buffer source; /* holds `path` and `text` */
	span path, text;
	VECTOR(struct tested_field) fields; /* `path`, cut at its commas */
	unsigned accepts;
	bool negated;
	bool is_number;
	double number;
	struct date date;
	struct pattern *pattern;
	struct unreadable *unreadable;
};

static const struct {
	char sign[3];
	unsigned accepts;
	bool negated;
} operators[] = {
	{"!=", EQUAL, true},  {"!~", MATCHES, true},   {"==", EQUAL},
	{"=~", MATCHES},      {"<>", EQUAL, true},     {"=", EQUAL},
	{"<=", LESS | EQUAL}, {">=", GREATER | EQUAL}, {"<", LESS},
	{">", GREATER},       {"~", MATCHES},
};

/* Splits the source at its first operator, if it has one. */
static bool split(struct where *where, span source)
{
	for (size_t at = 0; at < source.size; at++) {
		span rest = span_skip(source, at);
		for (size_t i = 0; i < COUNT_OF(operators); i++) {
			if (!span_starts(rest, operators[i].sign))
				continue;
			where->path = span_trim(span_head(source, at));
			where->text = span_trim(
				span_skip(rest, strlen(operators[i].sign)));
			where->accepts = operators[i].accepts;
			where->negated = operators[i].negated;
			return true;
		}
	}
	return false;
}

static bool is_quoted(span text)
{
	return text.size >= 2 && (*text.data == '"' || *text.data == '\'') &&
	       text.data[text.size - 1] == *text.data;
}

/* "a=1 and b=2" would quietly compare `a` with all that follows it. */
static bool joins_tests(span text)
{
	bool joined = false;
	for (span word; (word = span_next_word(&text)).size;) {
		joined |= span_is_among(word, "and or") ||
			  span_find(word, span_of("&&")) ||
			  span_find(word, span_of("||"));
		if (joined && split(&(struct where){0}, word))
			return true;
	}
	return false;
}

/* Settles whether the value is a number, a date or text. */
static const char *read_comparand(struct where *where)
{
	span text = where->text;
	bool orders = where->accepts != EQUAL;
	if (orders && !text.size)
		return "there is no value to compare with";
	struct amount amount;
	enum amount_kind kind = amount_read(text, NULL, &amount);
	where->number = amount.number;
	where->is_number = kind == AMOUNT_ALONE;
	if (date_parse_iso(text, &where->date) || where->is_number)
		return NULL;
	bool wants_date = true;
	vector_each(field, &where->fields)
		wants_date &= field_has(field_find(field->path), FIELD_DATE);
	if (wants_date || (orders && span_has_digit(text)))
		date_parse(text, &(struct date_context){.now = date_now()},
			   &where->date);
	if (where->date.precision || !orders)
		return NULL;
	if (wants_date)
		return "the value is no date, such as 2024-03-12 or '7 days ago'";
	where->is_number = kind == AMOUNT_WITH_UNIT;
	return NULL;
}

static bool read_value(struct where *where, struct buffer *error)
{
	bool quoted = is_quoted(where->text);
	if (quoted)
		where->text =
			(span){where->text.data + 1, where->text.size - 2};
	if (where->accepts == MATCHES) {
		where->pattern = pattern_compile(where->text, false, error);
		return where->pattern;
	}
	const char *fault =
		!quoted && joins_tests(where->text)
			? "give each test a --where of its own, and all must "
			  "hold; or put the value in quotes"
			: read_comparand(where);
	if (fault)
		buffer_add_string(error, fault);
	return !fault;
}

static bool parse(struct where *where, span source, struct buffer *error)
{
	bool compares = split(where, source);
	if (!compares) {
		where->path = source;
		where->accepts = PRESENT;
	}
	if (span_starts(where->path, "!")) {
		where->path = span_trim(span_skip(where->path, 1));
		where->negated = !where->negated;
	}
	for (span rest = where->path; rest.data;) {
		span path = span_trim(span_cut(&rest, ','));
		/* As jq writes it. */
		path = span_skip(path, span_starts(path, "."));
		if (!path.size) {
			buffer_add_string(error,
					  "a test starts with a field's name");
			return false;
		}
		vector_push(&where->fields, (struct tested_field){path});
	}
	return !compares || read_value(where, error);
}

struct where *where_compile(span source, struct buffer *error)
{
	struct where *where = xcalloc(1, sizeof *where);
	where->unreadable = xmalloc(sizeof *where->unreadable);
	*where->unreadable = (struct unreadable){PTHREAD_MUTEX_INITIALIZER};
	buffer_add(&where->source, span_trim(source));
	if (parse(where, buffer_span(&where->source), error))
		return where;
	where_free(where);
	return NULL;
}

void where_free(struct where *where)
{
	if (where->pattern)
		pattern_free(where->pattern);
	buffer_free(&where->unreadable->example);
	free(where->unreadable);
	vector_free(&where->fields);
	buffer_free(&where->source);
	free(where);
}

static void count_unreadable(struct unreadable *unreadable, span text)
{
	text = utf8_head(text, EXAMPLE_SIZE);
	pthread_mutex_lock(&unreadable->lock);
	if (!unreadable->count++ ||
	    span_compare(text, buffer_span(&unreadable->example)) < 0) {
		unreadable->example.size = 0;
		buffer_add(&unreadable->example, text);
	}
	pthread_mutex_unlock(&unreadable->lock);
}

void where_report_unreadable(const struct where *where)
{
	const struct unreadable *unreadable = where->unreadable;
	bool is_one = unreadable->count == 1;
	if (unreadable->count)
		report_note(
			"--where '%.*s': %zu %s could not be read as %s%s \"%.*s\"",
			SPAN_FORMAT(buffer_span(&where->source)),
			unreadable->count, is_one ? "value" : "values",
			where->is_number ? "a number" : "a date",
			is_one ? ":" : ", such as",
			SPAN_FORMAT(buffer_span(&unreadable->example)));
}

static unsigned outcome(double a, double b)
{
	return a < b ? LESS : a > b ? GREATER : EQUAL;
}

/* At the coarser precision: any time on a day equals that day. */
static unsigned compare_dates(struct date a, struct date b)
{
	return outcome(date_compare(a, b), 0);
}

/* Codes and ids, such as 007, are equal only as written. */
static bool is_code(span text)
{
	return text.size > EXACT_DIGITS ||
	       (text.size > 1 && text.data[0] == '0' &&
		ascii_is_digit(text.data[1]));
}

/* Returns 0 if the value is not of the kind that the test compares. */
static unsigned compare(const struct where *where, span value, span text,
			struct record *record)
{
	if (span_equal(text, where->text))
		return EQUAL;
	struct date date = {0};
	if (where->date.precision && !where->is_number) {
		date = dating_read(value, record);
		return date.precision ? compare_dates(date, where->date) : 0;
	}
	if (!where->is_number)
		return outcome(span_compare(text, where->text), 0);

	struct amount amount;
	enum amount_kind kind = field_amount(record, value, text, &amount);
	bool is_read = kind > AMOUNT_AMONG_OTHERS;
	/* Four digits may be a year. */
	if (!is_read && where->date.precision && date_parse_iso(text, &date))
		return compare_dates(date, where->date);
	bool is_price = kind == AMOUNT_WITH_UNIT && amount.currency.data;
	if (where->accepts == EQUAL && !is_price &&
	    (kind != AMOUNT_ALONE || is_code(text) || is_code(where->text)))
		return LESS | GREATER;
	return is_read ? outcome(amount.number, where->number) : 0;
}

static bool is_present(span value)
{
	switch (json_type(value)) {
	case JSON_ARRAY:
	case JSON_OBJECT: {
		struct json_walk walk = json_walk(value);
		return json_next(&walk);
	}
	default:
		return !span_is(value, "null") && !span_is(value, "false") &&
		       !span_is(value, "\"\"");
	}
}

static enum where_result test_value(const struct where *where, span value,
				    struct record *record)
{
	if (where->accepts == PRESENT)
		return is_present(value) ? WHERE_HOLDS : WHERE_FAILS;
	enum json_type type = json_type(value);
	if (type == JSON_NULL && where->accepts != EQUAL)
		return WHERE_FAILS;
	span text =
		type == JSON_STRING ? json_text(value, &record->arena) : value;
	if (!where->pattern) {
		unsigned result = compare(where, value, text, record);
		if (!result && type != JSON_NULL && span_trim(text).size)
			count_unreadable(where->unreadable, text);
		return result & where->accepts ? WHERE_HOLDS : WHERE_FAILS;
	}
	enum pattern_result result = pattern_test(where->pattern, text);
	if (result == PATTERN_GAVE_UP)
		return WHERE_GAVE_UP;
	return result == PATTERN_FOUND ? WHERE_HOLDS : WHERE_FAILS;
}

/* A comparison holds for a list if it does for any item. */
static enum where_result test_items(const struct where *where, span value,
				    struct record *record)
{
	if (where->accepts == PRESENT || json_type(value) != JSON_ARRAY)
		return test_value(where, value, record);
	enum where_result result = WHERE_FAILS;
	for (struct json_walk w = json_walk(value); !result && json_next(&w);)
		result = test_value(where, w.value, record);
	return result;
}

/* Threads that only read a flag do not slow each other. */
static void raise_flag(atomic_bool *flag)
{
	if (!atomic_load_explicit(flag, memory_order_relaxed))
		*flag = true;
}

static enum where_result test_path(const struct where *where, span path,
				   struct record *record, value_list *values)
{
	field_path_find(record, path, values);
	enum where_result result = WHERE_FAILS;
	for (size_t i = 0; !result && i < values->count; i++)
		result = test_items(where, values->items[i], record);
	return result;
}

enum where_result where_test(const struct where *where, struct record *record,
			     value_list *scratch)
{
	enum where_result result = WHERE_FAILS;
	/* A column's own name may hold a comma. */
	bool is_one =
		where->fields.count > 1 && record_find(record, where->path);
	vector_each(field, &where->fields) {
		result = test_path(where, is_one ? where->path : field->path,
				   record, scratch);
		if (scratch->count)
			raise_flag(&field->was_met);
		if (result) {
			raise_flag(&field->has_held);
			break;
		}
	}
	if (result == WHERE_GAVE_UP || !where->negated)
		return result;
	return result == WHERE_HOLDS ? WHERE_FAILS : WHERE_HOLDS;
}

void where_note_fields(const struct where *where, struct record *record,
		       value_list *scratch)
{
	vector_each(field, &where->fields) {
		if (atomic_load_explicit(&field->was_met, memory_order_relaxed))
			continue;
		field_path_find(record, field->path, scratch);
		if (scratch->count || record_find(record, where->path))
			field->was_met = true;
	}
}

span where_unknown_field(const struct where *where)
{
	span unknown = NO_SPAN;
	vector_each(field, &where->fields) {
		if (where->negated || field->has_held)
			return NO_SPAN;
		span rest = field->path;
		if (!field->was_met &&
		    field_find(span_cut(&rest, '.')) == FIELD_USERS)
			unknown = field->path;
	}
	return unknown;
}
