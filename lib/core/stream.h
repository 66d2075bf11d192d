/* A file's bytes, decompressed if it is gzip or zstd, through a window that
 * slides. */
#ifndef WASH_STREAM_H
#define WASH_STREAM_H

#include "core/compressor.h"
#include "core/memory.h"

/* A gzip member or a zstd frame. */
struct stream_member {
	uint64_t offset;   /* among the decompressed bytes */
	uint64_t position; /* in the file */
};

/* Start one as {.descriptor = …}. The caller closes the descriptor. */
struct stream {
	int descriptor;
	const char *fault; /* why the bytes ended early, or NULL */
	bool corrupt;      /* and the last member's bytes may be wrong */
	uint64_t offset;   /* of the window, among the decompressed bytes */
	uint64_t member_offset; /* where the current member's begin */

	struct buffer window, input;
	size_t consumed; /* of `window` */
	span unread;     /* of `input` */
	enum compression method;
	void *decoder;
	VECTOR(struct stream_member) members; /* that begin in the window */
	uint64_t read_size, member_position, failed_position; /* in the file */
	bool started, in_member, file_ended, ended;
};

/*
 * The bytes ahead: `wanted` or more, unless the stream ends or meets a fault
 * first. They last until the next call to peek or skip.
 */
span stream_peek(struct stream *stream, size_t wanted);

/*
 * Puts back bytes that were read from the descriptor before the stream started,
 * or that were its first and have been skipped with nothing left ahead.
 */
void stream_unread(struct stream *stream, span bytes);

/*
 * Where in the file a reader can start, to get the bytes ahead; or -1 if they
 * lie in the middle of a compressed member.
 */
int64_t stream_position(const struct stream *stream);

/* Returns false if there were fewer bytes. */
bool stream_skip(struct stream *stream, uint64_t size);

/* After a fault, goes on at the next member. False if there is none. */
bool stream_recover(struct stream *stream);
void stream_free(struct stream *stream);

#endif
