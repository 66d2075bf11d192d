/* The values that a dotted path names in a record. */
#ifndef WASH_QUERY_PATH_H
#define WASH_QUERY_PATH_H

#include "record/record.h"

typedef VECTOR(span) value_list;

/*
 * Sets `values` to the JSON text of each. A name that meets a list is looked up
 * in every item, so `keywords.word` gives all the words.
 */
void path_find(struct record *record, span path, value_list *values);

#endif
