/* The amount in a record's field, for --where and --sort. */
#ifndef WASH_FIELD_AMOUNT_H
#define WASH_FIELD_AMOUNT_H

#include "core/record/record.h"
#include "text/amount/amount.h"

/*
 * `value` is JSON text, and `text` is its text if it is a string. That is read
 * in the record's `language`, if it has one.
 */
enum amount_kind field_amount(struct record *record, span value, span text,
			      struct amount *amount);

#endif
