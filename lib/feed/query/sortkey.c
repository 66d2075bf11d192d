#include "feed/query/sortkey.h"

#include "core/record/fields.h"
#include "core/report.h"
#include "feed/query/dating.h"
#include "feed/query/field_amount.h"
#include "text/amount/numeral.h"
#include "text/date/date_scan.h"
#include "text/words/fold.h"

enum { KEY_NUMBER = 1, KEY_DATE, KEY_TEXT, KEY_MISSING };

/*
 * 03/04/2025 goes into a key with the day first. After the last field's part
 * comes a patch for each such date, and then the number of patches.
 */
struct patch {
	const struct date_order *order;
	size_t offset;
	char month_first[sizeof(uint64_t)];
};

enum { PATCH_LIMIT = 8, DATE_SIZE_LIMIT = 40 };

struct key_writer {
	struct buffer *key;
	size_t start;
	struct record *record;
	const struct sort_field *field;
	struct patch patches[PATCH_LIMIT];
	size_t patch_count;
};

static void write_number(char *to, double number)
{
	const uint64_t sign = (uint64_t)1 << 63;
	uint64_t bits;
	number += 0; /* makes -0 into 0 */
	memcpy(&bits, &number, sizeof bits);
	bits = bits & sign ? ~bits : bits | sign;
	for (int shift = 56; shift >= 0; shift -= 8)
		*to++ = (char)(bits >> shift);
}

static void add_number(struct buffer *key, double number)
{
	write_number(buffer_reserve(key, sizeof number), number);
	key->size += sizeof number;
}

static void invert(char *bytes, size_t size)
{
	for (size_t i = 0; i < size; i++)
		bytes[i] = (char)~bytes[i];
}

/* Puts its length before each run of digits, so that 9 comes before 10. */
static void add_natural(struct buffer *key, span text)
{
	for (size_t i = 0; i < text.size;) {
		size_t digits = 0;
		while (i + digits < text.size &&
		       ascii_is_digit(text.data[i + digits]))
			digits++;
		if (digits) {
			buffer_add_byte(key, '0');
			buffer_add_byte(key, (char)MINIMUM(digits, UINT8_MAX));
			buffer_add(key, (span){text.data + i, digits});
			i += digits;
		} else {
			/* Zero is kept for the end. */
			buffer_add_byte(key, text.data[i] ? text.data[i] : 1);
			i++;
		}
	}
	buffer_add_byte(key, 0);
}

static void add_text(struct buffer *key, span text, struct record *record)
{
	size_t start = key->size;
	fold_add(key, text);
	span folded =
		arena_copy(&record->arena, span_skip(buffer_span(key), start));
	key->size = start;
	add_natural(key, folded);
	add_natural(key, text);
}

static void vote(atomic_size_t votes[], enum month_place place)
{
	if (place)
		atomic_fetch_add(&votes[place], 1);
}

/* In a field that is not named as a date, 1.2.10 is a version. */
static bool is_plainly_date(const struct date_match *match, span text)
{
	return match->alone && !match->terse &&
	       (!span_find_byte(text, '.') || text.size > strlen("31.12.24") ||
		(text.size > 4 &&
		 !span_find_byte(span_skip(text, text.size - 4), '.')));
}

/* Adds a date that is written in words or in some country's order. */
static bool add_written_date(struct key_writer *writer, span text,
			     bool expects_date)
{
	struct date_order *order = writer->field->date_order;
	struct date_locale locale = date_locale_of(&(struct date_context){0});
	struct date_match match;
	if (!date_read_value(text, &locale, (struct date){0}, &match) ||
	    (match.fault && match.fault != DATE_ORDER_UNSETTLED) ||
	    (!expects_date && !is_plainly_date(&match, text)))
		return false;
	vote(order->shown, match.shown);
	if (match.swapped.precision && writer->patch_count < PATCH_LIMIT) {
		struct patch *patch = &writer->patches[writer->patch_count++];
		*patch = (struct patch){order,
					writer->key->size - writer->start};
		write_number(patch->month_first,
			     (double)date_to_unix(match.swapped));
		if (writer->field->descending)
			invert(patch->month_first, sizeof patch->month_first);
		struct date_context context = dating_context(writer->record);
		locale = date_locale_of(&context);
		vote(order->customary,
		     match.fault ? date_locale_month_place(&locale)
				 : MONTH_SECOND);
		atomic_fetch_add(&order->open, 1);
	}
	add_number(writer->key, (double)date_to_unix(match.date));
	return true;
}

static bool add_date(struct key_writer *writer, span value, span text,
		     bool expects_date)
{
	struct date date;
	if (json_type(value) != JSON_STRING)
		date = dating_read(value, writer->record);
	else if (!date_parse_iso(text, &date))
		return (expects_date || text.size <= DATE_SIZE_LIMIT) &&
		       add_written_date(writer, text, expects_date);
	if (date.precision)
		add_number(writer->key, (double)date_to_unix(date));
	return date.precision;
}

/* Adds the value's part of the key, and returns its kind. */
static char add_value(struct key_writer *writer, span value)
{
	struct record *record = writer->record;
	span text = json_type(value) == JSON_STRING
			    ? json_text(value, &record->arena)
			    : value;
	if (!text.size || json_type(value) == JSON_NULL)
		return KEY_MISSING;
	/* Numbers order timestamps to the millisecond, and dates would not. */
	enum field_id id = field_find(writer->field->path);
	bool expects_date = id == FIELD_date ||
			    (field_has(id, FIELD_DATE) &&
			     !span_starts(writer->field->path, "timestamp"));
	if (expects_date && add_date(writer, value, text, true))
		return KEY_DATE;
	struct amount amount;
	enum amount_kind kind = field_amount(record, value, text, &amount);
	if (kind >= AMOUNT_WITH_UNIT) {
		add_number(writer->key, amount.number);
		/* The text breaks ties: of units, or of long ids. */
		if (kind == AMOUNT_WITH_UNIT || amount.number > 0x1p53)
			add_text(writer->key, text, record);
		else
			buffer_add_byte(writer->key, 0);
		return KEY_NUMBER;
	}
	if (!expects_date && numeral_find(text) != span_end(text) &&
	    add_date(writer, value, text, false))
		return KEY_DATE;
	add_text(writer->key, text, record);
	return KEY_TEXT;
}

bool sortkey_add(struct buffer *key, const struct sort_field *fields,
		 size_t count, struct record *record, value_list *scratch)
{
	struct key_writer writer = {key, key->size, record};
	bool has_any = false;
	for (size_t i = 0; i < count; i++) {
		writer.field = &fields[i];
		field_path_find(record, fields[i].path, scratch);
		size_t start = key->size;
		buffer_add_byte(key, 0);
		char kind = add_value(&writer, scratch->count ? *scratch->items
							      : NO_SPAN);
		key->data[start] = kind;
		if (fields[i].descending)
			invert(key->data + start + 1, key->size - start - 1);
		has_any |= kind != KEY_MISSING;
	}
	buffer_add(key, (span){(char *)writer.patches,
			       writer.patch_count * sizeof(struct patch)});
	if (count)
		buffer_add_byte(key, (char)writer.patch_count);
	return has_any;
}

static bool has_month_first(const struct date_order *order)
{
	if (order->shown[MONTH_FIRST] != order->shown[MONTH_SECOND])
		return order->shown[MONTH_FIRST] > order->shown[MONTH_SECOND];
	return order->customary[MONTH_FIRST] > order->customary[MONTH_SECOND];
}

void sortkey_settle(char *key, size_t *size)
{
	size_t count = (size_t)key[*size - 1];
	*size -= count * sizeof(struct patch);
	for (size_t i = 0; i < count; i++) {
		struct patch patch;
		memcpy(&patch, key + *size - 1 + i * sizeof patch,
		       sizeof patch);
		if (has_month_first(patch.order))
			memcpy(key + patch.offset, patch.month_first,
			       sizeof patch.month_first);
	}
	key[*size - 1] = 0;
}

void sortkey_report_doubt(const struct sort_field *field)
{
	const struct date_order *order = field->date_order;
	bool shows_both =
		order->shown[MONTH_FIRST] && order->shown[MONTH_SECOND];
	bool has_no_sign =
		!order->shown[MONTH_FIRST] && !order->shown[MONTH_SECOND] &&
		order->customary[MONTH_FIRST] == order->customary[MONTH_SECOND];
	if (order->open && (shows_both || has_no_sign))
		report_note(
			"--sort %.*s: %s; %zu that could be either were read with the %s first",
			SPAN_FORMAT(field->path),
			shows_both
				? "some dates have the day first and some the month"
				: "no date shows whether the day or the month is first",
			(size_t)order->open,
			has_month_first(order) ? "month" : "day");
}
