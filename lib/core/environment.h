#ifndef WASH_ENVIRONMENT_H
#define WASH_ENVIRONMENT_H

#include <stdlib.h>

/* A variable's value; NULL if it is empty, which counts as not set. */
static inline const char *environment_get(const char *name)
{
	const char *value = getenv(name);
	return value && *value ? value : NULL;
}

#endif
