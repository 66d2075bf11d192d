#include "feed/query/sortkey.h"

#include "core/record/fields.h"
#include "feed/query/dating.h"
#include "text/amount.h"
#include "text/words/fold.h"

enum { KEY_NUMBER = 1, KEY_DATE, KEY_TEXT, KEY_MISSING };

static void add_number(struct buffer *key, double number)
{
	const uint64_t sign = (uint64_t)1 << 63;
	uint64_t bits;
	number += 0; /* makes -0 into 0 */
	memcpy(&bits, &number, sizeof bits);
	bits = bits & sign ? ~bits : bits | sign;
	for (int shift = 56; shift >= 0; shift -= 8)
		buffer_add_byte(key, (char)(bits >> shift));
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

/* Adds the value's part of the key, and returns its kind. */
static char add_value(struct buffer *key, span value, bool expects_date,
		      struct record *record)
{
	span text = json_type(value) == JSON_STRING
			    ? json_text(value, &record->arena)
			    : value;
	if (!text.size || json_type(value) == JSON_NULL)
		return KEY_MISSING;
	struct date date = {0};
	if (expects_date)
		date = dating_read(value, &record->arena);
	double number;
	enum amount_kind kind =
		date.precision ? AMOUNT_NONE : amount_read(text, &number);
	if (kind >= AMOUNT_WITH_UNIT) {
		add_number(key, number);
		/* Words break ties; so do digits, as long ids are one double.
		 */
		if (kind == AMOUNT_WITH_UNIT || number > 0x1p53)
			add_text(key, text, record);
		else
			buffer_add_byte(key, 0);
		return KEY_NUMBER;
	}
	if (date.precision || date_parse_iso(text, &date)) {
		add_number(key, (double)date_to_unix(date));
		return KEY_DATE;
	}
	add_text(key, text, record);
	return KEY_TEXT;
}

bool sortkey_add(struct buffer *key, struct sort_field field,
		 struct record *record, value_list *scratch)
{
	field_path_find(record, field.path, scratch);
	/* Numbers order timestamps to the millisecond, and dates would not. */
	enum field_id id = field_find(field.path);
	bool expects_date =
		id == FIELD_date || (field_has(id, FIELD_DATE) &&
				     !span_starts(field.path, "timestamp"));
	size_t start = key->size;
	buffer_add_byte(key, 0);
	char kind = add_value(key, scratch->count ? *scratch->items : NO_SPAN,
			      expects_date, record);
	key->data[start] = kind;
	for (size_t i = start + 1; field.descending && i < key->size; i++)
		key->data[i] = (char)~key->data[i];
	return kind != KEY_MISSING;
}
