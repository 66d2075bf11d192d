/* What a command says about its options. `specs` ends with {0}. */
#ifndef WASH_HELP_H
#define WASH_HELP_H

#include "core/buffer.h"
#include "core/cli/options.h"

void help_add(struct buffer *out, const struct command *command,
	      const struct option_spec *specs);

/* The long option that a mistyped one probably meant, or NULL. */
const char *help_nearest_option(const struct option_spec *specs, span typed);

#endif
