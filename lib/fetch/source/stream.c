#include "fetch/source/stream.h"

#include <errno.h>
#include <isa-l/igzip_lib.h>
#include <unistd.h>

#include "core/memory.h"
#include "fetch/source/coding.h"

enum {
	READ_SIZE = 128 << 10,
	INFLATE_SIZE = 256 << 10,
	/* ISA-L 2.30 misreads a gzip header that comes in two pieces. */
	HEADER_ROOM = 8 << 10,
};

static void read_once(struct stream *stream, struct buffer *into)
{
	ssize_t size;
	do
		size = read(stream->descriptor, buffer_reserve(into, READ_SIZE),
			    READ_SIZE);
	while (size < 0 && errno == EINTR);
	if (size < 0)
		stream->fault = strerror(errno);
	if (size <= 0) {
		stream->file_ended = true;
		return;
	}
	into->size += (size_t)size;
	stream->read_size += (size_t)size;
}

static span unread_input(const struct stream *stream)
{
	return (span){(const char *)stream->inflater->next_in,
		      stream->inflater->avail_in};
}

static void set_unread_input(struct stream *stream, span bytes)
{
	stream->inflater->next_in = (uint8_t *)bytes.data;
	stream->inflater->avail_in = (uint32_t)bytes.size;
}

static uint64_t input_position(const struct stream *stream)
{
	return stream->read_size - unread_input(stream).size;
}

static span peek_input(struct stream *stream, size_t wanted)
{
	span unread = unread_input(stream);
	if (unread.size >= wanted || stream->file_ended)
		return unread;
	if (unread.size)
		memmove(stream->input.data, unread.data, unread.size);
	stream->input.size = unread.size;
	while (stream->input.size < wanted && !stream->file_ended)
		read_once(stream, &stream->input);
	set_unread_input(stream, buffer_span(&stream->input));
	return unread_input(stream);
}

static void start(struct stream *stream)
{
	stream->started = true;
	while (stream->window.size < strlen(GZIP_MAGIC) && !stream->file_ended)
		read_once(stream, &stream->window);
	if (!span_starts(buffer_span(&stream->window), GZIP_MAGIC))
		return;
	stream->input = stream->window;
	stream->window = (struct buffer){0};
	stream->inflater = xmalloc(sizeof *stream->inflater);
	isal_inflate_init(stream->inflater);
	set_unread_input(stream, buffer_span(&stream->input));
}

static bool begin_member(struct stream *stream)
{
	span ahead;
	/* Tapes and some writers pad with zeros. */
	while ((ahead = peek_input(stream, HEADER_ROOM)).size && !*ahead.data) {
		while (ahead.size && !*ahead.data)
			ahead = span_skip(ahead, 1);
		set_unread_input(stream, ahead);
	}
	if (!ahead.size)
		return false;
	isal_inflate_reset(stream->inflater);
	stream->inflater->crc_flag = ISAL_GZIP;
	set_unread_input(stream, ahead);
	stream->member_position = input_position(stream);
	stream->member_offset =
		stream->offset + stream->window.size - stream->consumed;
	return stream->in_member = true;
}

static void inflate_once(struct stream *stream)
{
	struct inflate_state *inflater = stream->inflater;
	if (!stream->in_member && !begin_member(stream)) {
		stream->ended = true;
		return;
	}
	bool starved = !peek_input(stream, 1).size;
	inflater->next_out =
		(uint8_t *)buffer_reserve(&stream->window, INFLATE_SIZE);
	inflater->avail_out = INFLATE_SIZE;
	int result = isal_inflate(inflater);
	stream->window.size += INFLATE_SIZE - inflater->avail_out;
	if (result != ISAL_DECOMP_OK) {
		stream->fault = "the gzip data is damaged";
		stream->corrupt = true;
	} else if (inflater->block_state == ISAL_BLOCK_FINISH) {
		stream->in_member = false;
	} else if (starved && inflater->avail_out && !stream->fault) {
		stream->fault = "the gzip data is cut off";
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
		if (stream->consumed && stream->consumed >= left) {
			memmove(window->data, window->data + stream->consumed,
				left);
			window->size = left;
			stream->consumed = 0;
		}
		if (stream->inflater)
			inflate_once(stream);
		else if (stream->file_ended)
			stream->ended = true;
		else
			read_once(stream, window);
	}
	return span_skip(buffer_span(window), stream->consumed);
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

/* Damage may show only after the inflater has run on into later members. */
static void rewind_to_member(struct stream *stream)
{
	uint64_t position = input_position(stream);
	uint64_t target =
		MAXIMUM(stream->member_position + 1, stream->failed_position);
	stream->failed_position = MAXIMUM(position, stream->failed_position);
	uint64_t distance = stream->read_size - target;
	if (distance <= stream->input.size) {
		set_unread_input(stream,
				 span_skip(buffer_span(&stream->input),
					   stream->input.size - distance));
	} else if (lseek(stream->descriptor, -(off_t)distance, SEEK_CUR) >= 0) {
		stream->read_size = target;
		stream->file_ended = false;
		stream->input.size = 0;
		set_unread_input(stream, buffer_span(&stream->input));
	}
}

bool stream_recover(struct stream *stream)
{
	if (!stream->inflater || !stream->fault || stream->ended)
		return false;
	stream->offset += stream->window.size - stream->consumed;
	stream->window.size = stream->consumed = 0;
	stream->fault = NULL;
	stream->corrupt = stream->in_member = false;
	rewind_to_member(stream);

	span magic = span_of(GZIP_MAGIC), ahead;
	while ((ahead = peek_input(stream, magic.size)).size >= magic.size) {
		const char *found = span_find(ahead, magic);
		set_unread_input(
			stream,
			span_between(found ? found
					   : span_end(ahead) - magic.size + 1,
				     span_end(ahead)));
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
	free(stream->inflater);
}
