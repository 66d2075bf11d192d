/* Values that say how long ago something was: "18d", "3 hours ago". */
#ifndef WASH_AGE_H
#define WASH_AGE_H

#include "core/span.h"

/* Whether both are wholly ages, and `seconds` could turn one into the other. */
bool age_has_only_grown(span before, span after, int64_t seconds);

#endif
