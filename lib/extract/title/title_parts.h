/* Splitting a declared title at its connectors. */
#ifndef WASH_TITLE_PARTS_H
#define WASH_TITLE_PARTS_H

#include "core/span.h"

#define TITLE_PART_LIMIT 6

/* The later, the surer that it separates a title from something else. */
enum connector {
	CONNECTOR_NONE,
	CONNECTOR_COLON, /* between spaces, where French has its own too */
	CONNECTOR_TIGHT, /* a dash or underscore between Latin letters */
	CONNECTOR_DASH,
	CONNECTOR_BAR,
};

struct title_part {
	span text;
	enum connector before;
};

/* Fills up to TITLE_PART_LIMIT parts; the last holds all that is left. */
size_t title_split(span title, struct title_part *parts);

#endif
