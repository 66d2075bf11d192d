/* A file's bytes, inflated if it is gzip, through a window that slides. */
#ifndef WASH_STREAM_H
#define WASH_STREAM_H

#include "core/buffer.h"

/* Start one as {.descriptor = …}. The caller closes the descriptor. */
struct stream {
	int descriptor;
	const char *fault;      /* why the bytes ended early, or NULL */
	bool corrupt;           /* and the last member's bytes may be wrong */
	uint64_t offset;        /* of the window, among the inflated bytes */
	uint64_t member_offset; /* where the current gzip member's begin */

	struct buffer window, input;
	size_t consumed; /* of `window` */
	struct inflate_state *inflater;
	uint64_t read_size, member_position, failed_position; /* in the file */
	bool started, in_member, file_ended, ended;
};

/*
 * The bytes ahead: `wanted` or more, unless the stream ends or meets a fault
 * first. They last until the next call to peek or skip.
 */
span stream_peek(struct stream *stream, size_t wanted);

/* Returns false if there were fewer bytes. */
bool stream_skip(struct stream *stream, uint64_t size);

/* After a fault, goes on at the next gzip member. False if there is none. */
bool stream_recover(struct stream *stream);
void stream_free(struct stream *stream);

#endif
