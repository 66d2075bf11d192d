/* Does this version of a record replace that one, and what has changed? */
#ifndef WASH_CHANGE_H
#define WASH_CHANGE_H

#include "core/record/record.h"

/*
 * For two versions of one record. One that is less complete, or was fetched
 * earlier, does not replace the other.
 */
bool change_may_replace(struct record *stored, struct record *arrival);

/* Nor does a copy such as /amp replace the page that it calls canonical. */
bool change_is_lesser_copy(struct record *stored, struct record *arrival);

/*
 * Returns whether the versions differ in more than the fields of a run, their
 * URLs and their ages. Adds an object of the old values to `previous`.
 */
bool change_find(struct record *stored, struct record *arrival,
		 struct buffer *previous);

#endif
