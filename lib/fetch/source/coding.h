/* HTTP's content codings, for live and archived responses alike. */
#ifndef WASH_CODING_H
#define WASH_CODING_H

#include "core/signature.h"

enum coding_result {
	CODING_DONE,
	CODING_CUT_OFF, /* `*body` is what there was */
	CODING_DAMAGED,
	CODING_TOO_LARGE,
};

/*
 * Undoes a Content-Encoding, up to the size limit of a page, and leaves `*body`
 * pointing into `storage`. A label that is unknown or plainly untrue is
 * ignored.
 */
enum coding_result coding_decode(span *body, span label,
				 struct buffer *storage);

/* The cause for a message; NULL for CODING_DONE. */
const char *coding_fault(enum coding_result result);

#endif
