#include "scrape/mode.h"

#include "text/amount/amount.h"

void mode_add_text(struct record *row, const char *name, span text)
{
	if (text.size)
		record_lend_text(row, name, text);
}

void mode_add_number(struct record *row, const char *name, double number)
{
	row->scratch.size = 0;
	amount_add_json(&row->scratch, number);
	record_append(row, span_of(name),
		      arena_take(&row->arena, &row->scratch));
}
