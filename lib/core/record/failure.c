#include "core/record/failure.h"

#include "core/record/claim.h"

void record_set_error(struct record *record, span cause)
{
	/* Alone in a record, it needs no pin to be known as wash's. */
	struct claim claim =
		claim_begin(record, record->fields.count ? BY_FAILURE : 0);
	if (record_has(record, "error"))
		record_move_aside(record, "error");
	record_set_text(record, "error", cause);
	claim_end(record, claim);
}

bool record_is_pageless_entry(struct record *record)
{
	if (!record_is_entry(record))
		return false;
	span link = record_get(record, "href");
	return !link.data ||
	       span_equal(link,
			  record_get_path(record, span_of("enclosures.0.url")));
}

bool record_has_no_page_to_read(struct record *record)
{
	if (record_has(record, "html"))
		return false;
	struct record_kind kind;
	record_kind(&kind, record);
	return kind_owns(&kind, FIELD_error) ||
	       record_is_pageless_entry(record);
}
