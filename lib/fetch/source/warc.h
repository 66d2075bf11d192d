/* The pages in a web archive (ISO 28500), in constant memory. */
#ifndef WASH_WARC_H
#define WASH_WARC_H

#include "core/stream.h"
#include "fetch/source/capture.h"

/* Start one as {.stream = …}. */
struct warc {
	struct stream *stream;
	struct capture page;  /* lasts until the next step */
	struct buffer fault;  /* the place and the cause, for a message */
	uint64_t record_size; /* still to be skipped */
	size_t record_count;
	bool lost; /* in damage that has been reported */
	struct buffer address, url, unchunked, decoded;
};

enum warc_step { WARC_END, WARC_PAGE, WARC_FAULT };

bool warc_is_archive(span first_bytes);

/* Moves on to the next page or fault. The walk may go on after a fault. */
enum warc_step warc_next(struct warc *warc);
void warc_free(struct warc *warc);

#endif
