/* Records as a person reads them on a terminal. */
#ifndef WASH_CLI_VIEW_H
#define WASH_CLI_VIEW_H

#include "record/record.h"

/* Adds the record indented, with long values shortened. */
void view_add_record(struct buffer *out, struct record *record, bool colour);

#endif
