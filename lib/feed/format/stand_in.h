/* What a feed shows of a provisional story. */
#ifndef WASH_STAND_IN_H
#define WASH_STAND_IN_H

#include "core/record/kind.h"

/*
 * Fills `view` with what the link to the story said, and without what came in
 * the story's place. It borrows the record's values.
 */
void stand_in_make(struct record *view, struct record *record,
		   const struct record_kind *kind);

#endif
