/*
 * --new stores a record before it reports it. In case the run is killed between
 * the two, a small file beside the archive says where its lines begin.
 */
#ifndef WASH_UNREPORTED_H
#define WASH_UNREPORTED_H

#include "core/buffer.h"

/* Zero is closed. */
struct unreported {
	struct buffer path;
	int descriptor;
	uint64_t start; /* of the lines that no run has reported */
};

/*
 * Call it with the archive locked. The file is left to another run that is
 * still alive, and does not matter enough to fail for.
 */
void unreported_open(struct unreported *unreported, const char *archive,
		     uint64_t size);

/* Call it once the output is written. */
void unreported_close(struct unreported *unreported);

#endif
