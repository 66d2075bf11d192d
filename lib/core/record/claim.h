/*
 * How a command adds fields to a record that it did not make: between
 * claim_begin and claim_end. No value of the user's is lost, and the record
 * keeps the identity that version 1 gave it. Whatever would change that is
 * pinned: the object `wash_identity` holds the value that counts in its place.
 */
#ifndef WASH_CLAIM_H
#define WASH_CLAIM_H

#include "core/record/kind.h"

#define RECORD_PINS "wash_identity"

/* A field that the record had before, under a name that the writers use. */
struct claimed {
	const struct own_field *own;
	span value;
	const char *new_name; /* NULL unless it was the user's */
	struct claimed *next;
};

struct claim {
	unsigned writers;
	struct claimed *first; /* in the record's arena */
};

/* Moves aside each value of the user's that has one of the writers' names. */
struct claim claim_begin(struct record *record, unsigned writers);
void claim_end(struct record *record, struct claim claim);

/*
 * Renames a field in its place, with `_` after its name, or as many as make the
 * name new. Returns that name, which lasts as long as the record's values.
 */
const char *record_move_aside(struct record *record, const char *name);

/*
 * Makes `json` count in the record's identity in place of the field's value; if
 * it is absent, nothing does. The first pin of a name stands. A record whose
 * identity does not rest on its fields is left alone.
 */
void record_pin(struct record *record, const char *name, span json);

/*
 * Returns the record as its identity sees it: itself, or `view` filled with its
 * fields as they are pinned. `view` borrows the record's values.
 */
struct record *record_as_pinned(struct record *record, struct record *view);

#endif
