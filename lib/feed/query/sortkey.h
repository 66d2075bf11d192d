/* A record's place in an order, as bytes that span_compare puts in it. */
#ifndef WASH_SORTKEY_H
#define WASH_SORTKEY_H

#include "feed/query/field_path.h"

struct sort_field {
	span path;
	bool descending;
};

/*
 * Numbers come before dates, and dates before texts, whose case and accents
 * only break ties. A record without the field comes last in either direction,
 * and gives false.
 */
bool sortkey_add(struct buffer *key, struct sort_field field,
		 struct record *record, value_list *scratch);

#endif
