/* How the filter loop shares out the memory that the process may have. */
#ifndef WASH_MEMORY_PLAN_H
#define WASH_MEMORY_PLAN_H

#include "core/limits.h"

/* Set, because the system's default may be tiny or huge. */
#define THREAD_STACK_SIZE (8 * MEGABYTE)

struct memory_plan {
	size_t threads; /* fewer than were asked for, if memory is short */
	size_t shared;  /* by all threads; only the oldest batch may pass it */
	size_t kept;    /* by each thread, from one batch to the next */
	size_t output;  /* of each batch that is left to wait for its turn */
};

/* Also fits malloc to the plan. Call it before any thread is started. */
struct memory_plan memory_plan_make(size_t jobs);

#endif
