/* A record's place in an order, as bytes that span_compare puts in it. */
#ifndef WASH_SORTKEY_H
#define WASH_SORTKEY_H

#include <stdatomic.h>

#include "feed/query/field_path.h"

/*
 * What a field's values say of dates like 03/04/2025, counted by enum
 * month_place. Zero at first.
 */
struct date_order {
	atomic_size_t shown[3];     /* dates that can be read only that way */
	atomic_size_t customary[3]; /* others, by their language or site */
	atomic_size_t open;         /* all those others */
};

struct sort_field {
	span path;
	bool descending;
	struct date_order *date_order; /* its own, shared by all threads */
};

/*
 * Numbers come before dates, and dates before texts, whose case and accents
 * only break ties. A record without a field comes last in either direction.
 * Returns whether it has any of the fields.
 */
bool sortkey_add(struct buffer *key, const struct sort_field *fields,
		 size_t count, struct record *record, value_list *scratch);

/* Whether the key has a date whose order only the whole column can settle. */
static inline bool sortkey_is_open(span key)
{
	return key.size && key.data[key.size - 1];
}

/* Finishes an open key in its place, once every record has had its key made. */
void sortkey_settle(char *key, size_t *size);

/* Says so if the order of the field's dates had to be guessed. */
void sortkey_report_doubt(const struct sort_field *field);

#endif
