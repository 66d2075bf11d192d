/* The pages in a web archive (ISO 28500), in constant memory. */
#ifndef WASH_WARC_H
#define WASH_WARC_H

#include "core/stream.h"
#include "fetch/source/capture.h"

/* Start one as {.stream = …}. */
struct warc {
	struct stream *stream;
	bool takes_text; /* JSON and other text too; may be set */

	/* These last until the next step. */
	struct capture page;
	span head, id;       /* the page's HTTP header, and its record's id */
	int64_t position;    /* of the record; see stream_position */
	struct buffer fault; /* the place and the cause, for a message */

	size_t record_count;
	size_t unsuccessful_count; /* errors and redirects */
	size_t unwanted_count;     /* other responses that were no page */
	uint64_t record_size;      /* still to be skipped */
	bool lost;                 /* in damage that has been reported */
	struct buffer own_header, http_header, address, url, unchunked, decoded;
};

enum warc_step { WARC_END, WARC_PAGE, WARC_FAULT };

/* Moves on to the next page or fault. The walk may go on after a fault. */
enum warc_step warc_next(struct warc *warc);
void warc_free(struct warc *warc);

#endif
