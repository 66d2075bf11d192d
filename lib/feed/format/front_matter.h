/* A record's fields as the YAML at the top of a Markdown file. */
#ifndef WASH_FRONT_MATTER_H
#define WASH_FRONT_MATTER_H

#include "core/record/kind.h"

/* With a `kind`, it leaves out the body and wash's notes. */
void front_matter_add(struct buffer *out, struct record *record,
		      const struct record_kind *kind);

#endif
