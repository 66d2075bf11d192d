/* Numbers as pages write them: "12.5", "$1,299.00", "12,50 €", "87 points". */
#ifndef WASH_QUERY_AMOUNT_H
#define WASH_QUERY_AMOUNT_H

#include "base/span.h"

enum amount_kind {
	AMOUNT_NONE,     /* no number, or more than one */
	AMOUNT_IN_WORDS, /* "87 points" */
	AMOUNT_ALONE,    /* with no more than signs, such as a currency's */
};

enum amount_kind amount_read(span text, double *number);

#endif
