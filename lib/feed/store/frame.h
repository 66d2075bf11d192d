/* Bytes behind their size, so that several travel in one buffer. */
#ifndef WASH_FRAME_H
#define WASH_FRAME_H

#include "core/buffer.h"

/* An object's bytes. Frames never outlast a run, so layout does not matter. */
#define BYTES_OF(object) ((span){(const char *)&(object), sizeof(object)})

/* What is added from here to frame_close is one frame. */
static inline size_t frame_open(struct buffer *out)
{
	buffer_reserve(out, sizeof(size_t));
	return out->size += sizeof(size_t);
}

static inline void frame_close(struct buffer *out, size_t start)
{
	size_t size = out->size - start;
	memcpy(out->data + start - sizeof size, &size, sizeof size);
}

static inline void frame_add(struct buffer *out, span bytes)
{
	buffer_add(out, BYTES_OF(bytes.size));
	buffer_add(out, bytes);
}

/* Takes what was added as BYTES_OF an object. */
static inline void frame_take_object(span *rest, void *object, size_t size)
{
	memcpy(object, rest->data, size);
	*rest = span_skip(*rest, size);
}

static inline span frame_take(span *rest)
{
	size_t size;
	frame_take_object(rest, &size, sizeof size);
	span bytes = span_head(*rest, size);
	*rest = span_skip(*rest, size);
	return bytes;
}

#endif
