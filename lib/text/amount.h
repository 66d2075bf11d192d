/* Numbers as pages write them: "12.5", "$1,299.00", "12,50 €", "87 points". */
#ifndef WASH_AMOUNT_H
#define WASH_AMOUNT_H

#include "core/span.h"

enum amount_kind {
	AMOUNT_NONE,      /* no number, or more than one */
	AMOUNT_IN_WORDS,  /* "only 3 left" */
	AMOUNT_WITH_UNIT, /* "87 points": words only after it */
	AMOUNT_ALONE,     /* with no more than signs, or a currency */
};

enum amount_kind amount_read(span text, double *number);

#endif
