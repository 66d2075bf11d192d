/* A command's options, from one table that also gives its --help. */
#ifndef WASH_OPTIONS_H
#define WASH_OPTIONS_H

#include <stdbool.h>

#include "core/memory.h"

typedef VECTOR(const char *) string_list;

/* Exactly one of the targets is set. */
struct option_spec {
	char letter; /* or 0 */
	const char *name;
	/* As --help shows it. "[=WORD]" is optional, and gives "" if left out.
	 */
	const char *argument;
	const char *help; /* may hold line breaks */
	bool *flag;
	const char **text;
	string_list *list; /* may be repeated */
	size_t *number;    /* a whole number; untouched if not given */
	const char
		*group; /* the heading in --help of a group that starts here */
};

/* Options that several commands share, beside --help and --version. */
enum {
	TAKES_JOBS = 1 << 0,  /* -j */
	TAKES_PRINT = 1 << 1, /* -p, --json */
	TAKES_URL = 1 << 2,   /* -u */
	TAKES_KEEP_FAILED = 1 << 3,
};

struct command {
	const char *name;
	const char *operands; /* "[FILE...]" */
	const char *summary;
	const char *examples;              /* lines, each ending in \n */
	const struct option_spec *options; /* ends with {0} */
	unsigned takes;
};

/* What the shared options and the operands said. */
struct arguments {
	size_t jobs; /* at least 1 */
	const char *url;
	bool keeps_failed;
	char **operands;
	size_t operand_count;
};

/*
 * Call first. Sets the targets, and sets up messages and core/cli/output.h.
 * Exits after --help or --version, on a wrong option, and when run bare on a
 * terminal.
 */
struct arguments options_parse(const struct command *command, int argc,
			       char **argv);

#endif
