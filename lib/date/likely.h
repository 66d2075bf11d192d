/* Tells dates from versions, prices, scores, phone numbers and plain words. */
#ifndef WASH_DATE_LIKELY_H
#define WASH_DATE_LIKELY_H

#include "date/scan.h"

/* `match` has what its neighbours say, and no date yet. */
bool date_is_likely(const struct form *form, const struct parts *parts,
		    const struct date_locale *locale,
		    const struct date_match *match);

#endif
