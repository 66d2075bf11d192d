#include "feed/query/field_amount.h"

enum { LONGEST_PRICE_TEXT = 1000 };

/* An article may mention many prices, and none of them is its own. */
static bool is_prose_with_numbers(span text)
{
	struct amount_scanner scanner = {text};
	struct amount first, second;
	return text.size > LONGEST_PRICE_TEXT &&
	       amount_next(&scanner, &first) && amount_next(&scanner, &second);
}

enum amount_kind field_amount(struct record *record, span value, span text,
			      struct amount *amount)
{
	*amount = (struct amount){.text = value, .digits = value};
	if (json_type(value) != JSON_STRING)
		return json_number(value, &amount->number) ? AMOUNT_ALONE
							   : AMOUNT_NONE;
	if (is_prose_with_numbers(text))
		return AMOUNT_NONE;
	struct amount_locale locale =
		amount_locale_of(record_text(record, "language"), NO_SPAN);
	return amount_read(text, &locale, amount);
}
