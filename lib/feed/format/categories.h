/* An entry's categories: the publisher's tags, else its telling keywords. */
#ifndef WASH_CATEGORIES_H
#define WASH_CATEGORIES_H

#include "core/record/record.h"

/* Adds a frame for each. `text` is the record's. */
void categories_add(struct buffer *out, struct record *record, span text);

#endif
