#include "core/stream.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "core/libraries/libisal.h"
#include "core/libraries/libzstd.h"
#include "core/report.h"
#include "core/signature.h"

enum {
	READ_SIZE = 128 << 10,
	INFLATE_SIZE = 256 << 10,
	/* ISA-L 2.30 misreads a gzip header that comes in two pieces. */
	HEADER_ROOM = 8 << 10,
	MAGIC_SIZE = 4,
	DICTIONARY_LIMIT = 16 << 20,
	/* As zstd --long=31 writes. A frame takes only the window that it
	   names. */
	LONGEST_WINDOW_BITS = 31,
};

static void read_once(struct stream *stream, struct buffer *into)
{
	ssize_t size;
	do
		size = read(stream->descriptor, buffer_reserve(into, READ_SIZE),
			    READ_SIZE);
	while (size < 0 &&
	       (errno == EINTR ||
		(errno == EAGAIN &&
		 poll(&(struct pollfd){stream->descriptor, POLLIN, 0}, 1,
		      -1))));
	if (size < 0)
		stream->fault = strerror(errno);
	if (size <= 0) {
		stream->file_ended = true;
		return;
	}
	into->size += (size_t)size;
	stream->read_size += (size_t)size;
}

static uint64_t input_position(const struct stream *stream)
{
	return stream->read_size - stream->unread.size;
}

static span peek_input(struct stream *stream, size_t wanted)
{
	span unread = stream->unread;
	if (unread.size >= wanted || stream->file_ended)
		return unread;
	if (unread.size)
		memmove(stream->input.data, unread.data, unread.size);
	stream->input.size = unread.size;
	while (stream->input.size < wanted && !stream->file_ended)
		read_once(stream, &stream->input);
	stream->unread = buffer_span(&stream->input);
	return stream->unread;
}

/* A .warc.zst may open with its dictionary, which may itself be compressed. */
static void load_dictionary(struct stream *stream)
{
	const struct libzstd_functions *zstd = libzstd();
	span frame = peek_input(stream, 2 * MAGIC_SIZE);
	if (!span_starts(frame, "\x5D\x2A\x4D\x18") ||
	    frame.size < 2 * MAGIC_SIZE)
		return;
	size_t size = 0;
	for (int i = MAGIC_SIZE; i--;)
		size = size << 8 | (unsigned char)frame.data[MAGIC_SIZE + i];
	if (size > DICTIONARY_LIMIT)
		return;
	span dictionary =
		span_head(span_skip(peek_input(stream, 2 * MAGIC_SIZE + size),
				    2 * MAGIC_SIZE),
			  size);
	char *unpacked = NULL;
	if (span_starts(dictionary, ZSTD_MAGIC)) {
		unpacked = xmalloc(DICTIONARY_LIMIT);
		size = zstd->ZSTD_decompress(unpacked, DICTIONARY_LIMIT,
					     dictionary.data, dictionary.size);
		dictionary =
			(span){unpacked, zstd->ZSTD_isError(size) ? 0 : size};
	}
	zstd->ZSTD_DCtx_loadDictionary(stream->decoder, dictionary.data,
				       dictionary.size);
	free(unpacked);
}

static void start(struct stream *stream)
{
	stream->started = true;
	while (stream->window.size < MAGIC_SIZE && !stream->file_ended)
		read_once(stream, &stream->window);
	stream->method = signature_compression(buffer_span(&stream->window));
	if (!stream->method)
		return;
	stream->input = stream->window;
	stream->window = (struct buffer){0};
	stream->unread = buffer_span(&stream->input);
	if (stream->method == COMPRESSION_GZIP) {
		stream->decoder = xmalloc(sizeof(struct inflate_state));
		libisal()->isal_inflate_init(stream->decoder);
		return;
	}
	if (!(stream->decoder = libzstd()->ZSTD_createDCtx()))
		die("out of memory");
	libzstd()->ZSTD_DCtx_setParameter(stream->decoder, ZSTD_d_windowLogMax,
					  LONGEST_WINDOW_BITS);
	load_dictionary(stream);
}

static void note_member(struct stream *stream)
{
	stream->member_position = input_position(stream);
	stream->member_offset =
		stream->offset + stream->window.size - stream->consumed;
	/* Those that were passed, or that were empty, are of no more use. */
	if (stream->members.count &&
	    vector_last(&stream->members)->offset == stream->member_offset)
		stream->members.count--;
	size_t passed = 0;
	while (passed < stream->members.count &&
	       stream->members.items[passed].offset < stream->offset)
		passed++;
	if (passed)
		memmove(stream->members.items, stream->members.items + passed,
			(stream->members.count -= passed) *
				sizeof *stream->members.items);
	vector_push(&stream->members,
		    (struct stream_member){stream->member_offset,
					   stream->member_position});
}

static bool begin_member(struct stream *stream)
{
	span ahead;
	/* Tapes and some writers pad with zeros. */
	while ((ahead = peek_input(stream, HEADER_ROOM)).size && !*ahead.data) {
		while (ahead.size && !*ahead.data)
			ahead = span_skip(ahead, 1);
		stream->unread = ahead;
	}
	if (!ahead.size)
		return false;
	if (stream->method == COMPRESSION_GZIP) {
		struct inflate_state *inflater = stream->decoder;
		libisal()->isal_inflate_reset(inflater);
		inflater->crc_flag = ISAL_GZIP;
	} else {
		libzstd()->ZSTD_DCtx_reset(stream->decoder,
					   ZSTD_reset_session_only);
	}
	note_member(stream);
	return stream->in_member = true;
}

/* These fill the room, and return false for damage. */
static bool step_gzip(struct stream *stream, char *room)
{
	struct inflate_state *inflater = stream->decoder;
	inflater->next_in = (uint8_t *)stream->unread.data;
	inflater->avail_in = (uint32_t)stream->unread.size;
	inflater->next_out = (uint8_t *)room;
	inflater->avail_out = INFLATE_SIZE;
	int result = libisal()->isal_inflate(inflater);
	stream->unread = (span){(char *)inflater->next_in, inflater->avail_in};
	stream->window.size += INFLATE_SIZE - inflater->avail_out;
	stream->in_member = inflater->block_state != ISAL_BLOCK_FINISH;
	return result == ISAL_DECOMP_OK;
}

static bool step_zstd(struct stream *stream, char *room)
{
	ZSTD_inBuffer from = {stream->unread.data, stream->unread.size, 0};
	ZSTD_outBuffer to = {room, INFLATE_SIZE, 0};
	size_t awaited =
		libzstd()->ZSTD_decompressStream(stream->decoder, &to, &from);
	stream->unread = span_skip(stream->unread, from.pos);
	stream->window.size += to.pos;
	stream->in_member = awaited;
	return !libzstd()->ZSTD_isError(awaited);
}

static void decompress_once(struct stream *stream)
{
	if (!stream->in_member && !begin_member(stream)) {
		stream->ended = true;
		return;
	}
	bool is_gzip = stream->method == COMPRESSION_GZIP;
	bool starved = !peek_input(stream, 1).size;
	size_t full = stream->window.size + INFLATE_SIZE;
	char *room = buffer_reserve(&stream->window, INFLATE_SIZE);
	if (!(is_gzip ? step_gzip : step_zstd)(stream, room)) {
		stream->fault = is_gzip ? "the gzip data is damaged"
					: "the zstd data is damaged";
		stream->corrupt = true;
	} else if (stream->in_member && starved && stream->window.size < full &&
		   !stream->fault) {
		stream->fault = is_gzip ? "the gzip data is cut off"
					: "the zstd data is cut off";
	}
}

span stream_peek(struct stream *stream, size_t wanted)
{
	struct buffer *window = &stream->window;
	if (!stream->started)
		start(stream);
	while (window->size - stream->consumed < wanted && !stream->ended &&
	       !stream->fault) {
		/* Sliding no more than was consumed keeps the cost linear. */
		size_t left = window->size - stream->consumed;
		if (window->data && stream->consumed &&
		    stream->consumed >= left) {
			memmove(window->data, window->data + stream->consumed,
				left);
			window->size = left;
			stream->consumed = 0;
		}
		if (stream->method)
			decompress_once(stream);
		else if (stream->file_ended)
			stream->ended = true;
		else
			read_once(stream, window);
	}
	return span_skip(buffer_span(window), stream->consumed);
}

void stream_unread(struct stream *stream, span bytes)
{
	stream->window.size = stream->consumed = 0;
	stream->offset = 0;
	buffer_add(&stream->window, bytes);
	if (!stream->started)
		stream->read_size = bytes.size;
}

int64_t stream_position(const struct stream *stream)
{
	if (!stream->method)
		return (int64_t)stream->offset;
	vector_each(member, &stream->members)
		if (member->offset >= stream->offset)
			return member->offset == stream->offset
				       ? (int64_t)member->position
				       : -1;
	return -1;
}

bool stream_skip(struct stream *stream, uint64_t size)
{
	while (size) {
		size_t step = span_head(stream_peek(stream, 1), size).size;
		if (!step)
			return false;
		stream->consumed += step;
		stream->offset += step;
		size -= step;
	}
	return true;
}

/* Damage may show only after the decoder has run on into later members. */
static void rewind_to_member(struct stream *stream)
{
	uint64_t position = input_position(stream);
	uint64_t target =
		MAXIMUM(stream->member_position + 1, stream->failed_position);
	stream->failed_position = MAXIMUM(position, stream->failed_position);
	uint64_t distance = stream->read_size - target;
	if (distance <= stream->input.size) {
		stream->unread = span_skip(buffer_span(&stream->input),
					   stream->input.size - distance);
	} else if (lseek(stream->descriptor, -(off_t)distance, SEEK_CUR) >= 0) {
		stream->read_size = target;
		stream->file_ended = false;
		stream->input.size = 0;
		stream->unread = buffer_span(&stream->input);
	}
}

bool stream_recover(struct stream *stream)
{
	if (!stream->method || !stream->fault || stream->ended)
		return false;
	stream->offset += stream->window.size - stream->consumed;
	stream->window.size = stream->consumed = 0;
	stream->fault = NULL;
	stream->corrupt = stream->in_member = false;
	rewind_to_member(stream);

	span magic = span_of(stream->method == COMPRESSION_GZIP ? GZIP_MAGIC
								: ZSTD_MAGIC),
	     ahead;
	while ((ahead = peek_input(stream, magic.size)).size >= magic.size) {
		const char *found = span_find(ahead, magic);
		stream->unread = span_between(
			found ? found : span_end(ahead) - magic.size + 1,
			span_end(ahead));
		if (found)
			return true;
	}
	stream->ended = true;
	return false;
}

void stream_free(struct stream *stream)
{
	buffer_free(&stream->window);
	buffer_free(&stream->input);
	vector_free(&stream->members);
	if (stream->method == COMPRESSION_ZSTD)
		libzstd()->ZSTD_freeDCtx(stream->decoder);
	else
		free(stream->decoder);
}
