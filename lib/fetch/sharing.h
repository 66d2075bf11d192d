/*
 * A page is fetched once, but each row or feed entry that links to it gets its
 * record. The first request for a page leads a share. Those that come while it
 * runs wait in the share, and later ones read the answer from a temporary file.
 */
#ifndef WASH_SHARING_H
#define WASH_SHARING_H

#include "core/table.h"
#include "fetch/net/request.h"

struct run;

/* Zero is empty. */
struct sharing {
	struct table by_url; /* to an index into `shares`, plus one */
	VECTOR(struct share *) shares;
	struct arena arena;
	bool has_file;
	int file;
	uint64_t file_start, file_end; /* counting all that was ever written */
	struct record answer;
	struct buffer text;
};

/*
 * For a request that `needs_own_record`, before it is queued. Returns true if
 * the request has been taken over, to be answered by another's fetch.
 */
bool sharing_join(struct run *run, struct request *request);

/* Repeats what the emitter has just said of a request for all that share it. */
void sharing_answer(struct run *run, const struct request *request);
void sharing_free(struct sharing *sharing);

#endif
