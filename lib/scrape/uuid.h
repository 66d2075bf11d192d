/* Version 1 UUIDs with a random node, at a few nanoseconds each. */
#ifndef WASH_UUID_H
#define WASH_UUID_H

#include <stdint.h>

#include "core/span.h"

/* A UUID as a JSON string. */
struct uuid_json {
	char text[38];
};

/* For one thread. Zero is ready. */
struct uuid_source {
	unsigned char bytes[16];
	uint64_t ticks;              /* the time of the next UUID */
	int64_t asked_ms;            /* when libuuid last gave the time */
	struct uuid_json last_whole; /* that libuuid wrote out */
};

/* `now_ms` is the Unix time. The result lies in `out`. */
span uuid_next(struct uuid_source *source, int64_t now_ms,
	       struct uuid_json *out);

#endif
