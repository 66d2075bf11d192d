/* What a command says about its options. `specs` ends with {0}. */
#ifndef WASH_CLI_HELP_H
#define WASH_CLI_HELP_H

#include "base/buffer.h"
#include "cli/options.h"

void help_add(struct buffer *out, const struct command *command,
	      const struct option_spec *specs);

/* The long option that a mistyped one probably meant, or NULL. */
const char *help_nearest_option(const struct option_spec *specs, span typed);

#endif
