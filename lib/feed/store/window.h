/* Reads parts of a file, further ahead the longer they come in order. */
#ifndef WASH_WINDOW_H
#define WASH_WINDOW_H

#include "core/buffer.h"

/* Set `descriptor` and `name`, and leave the rest zero. */
struct window {
	int descriptor;
	const char *name; /* for messages */
	uint64_t offset;
	size_t ahead;
	struct buffer bytes;
};

/*
 * The bytes from `offset` on: at least `size`, unless the file ends first. They
 * last until the next call. Exits if the file cannot be read.
 */
span window_read(struct window *window, uint64_t offset, size_t size);

#endif
