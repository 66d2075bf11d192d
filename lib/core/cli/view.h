/* Records as a person reads them on a terminal. */
#ifndef WASH_VIEW_H
#define WASH_VIEW_H

#include "core/record/record.h"

/* Adds the record indented, with long values shortened. */
void view_add_record(struct buffer *out, struct record *record, bool colour);

#endif
