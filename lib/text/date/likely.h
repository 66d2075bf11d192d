/* Tells dates from versions, prices, scores, phone numbers and plain words. */
#ifndef WASH_LIKELY_H
#define WASH_LIKELY_H

#include "text/date/date_scan.h"

/* `match` has what its neighbours say, and no date yet. */
bool date_is_likely(const struct form *form, const struct form_parts *parts,
		    const struct date_locale *locale,
		    const struct date_match *match);

#endif
