/* From the parts that a form found to a Gregorian date. */
#ifndef WASH_DATE_RESOLVE_H
#define WASH_DATE_RESOLVE_H

#include "text/date/date_scan.h"

/*
 * Sets the match's `date`, `swapped`, `fault`, `shown` and `from_now`. Returns
 * false if the parts are no date at all.
 */
bool date_resolve(const struct form *form, const struct form_parts *parts,
		  const struct date_locale *locale, struct date now,
		  struct date_match *match);

#endif
