/* The values that a dotted path names in a record. */
#ifndef WASH_FIELD_PATH_H
#define WASH_FIELD_PATH_H

#include "core/record/record.h"

typedef VECTOR(span) value_list;

/*
 * Sets `values` to the JSON text of each. A name that meets a list is looked up
 * in every item, so `keywords.word` gives all the words.
 */
void field_path_find(struct record *record, span path, value_list *values);

#endif
