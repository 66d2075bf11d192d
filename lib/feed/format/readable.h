/* A JSON value as plain text, for a cell or for the body of an entry. */
#ifndef WASH_READABLE_H
#define WASH_READABLE_H

#include "core/record/json.h"

/* A list gives "a; b", an object "name: value", and null nothing. */
void readable_add(struct buffer *out, span value);

#endif
