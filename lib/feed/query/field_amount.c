#include "feed/query/field_amount.h"

enum amount_kind field_amount(struct record *record, span value, span text,
			      struct amount *amount)
{
	*amount = (struct amount){.text = value, .digits = value};
	if (json_type(value) != JSON_STRING)
		return json_number(value, &amount->number) ? AMOUNT_ALONE
							   : AMOUNT_NONE;
	struct amount_locale locale =
		amount_locale_of(record_text(record, "language"), NO_SPAN);
	return amount_read(text, &locale, amount);
}
