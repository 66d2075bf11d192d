/* Growable bytes. Zero is an empty buffer; `size = 0` empties it for reuse. */
#ifndef WASH_BUFFER_H
#define WASH_BUFFER_H

#include <stdarg.h>
#include <stdint.h>

#include "core/span.h"

/* Bytes past the capacity that vector code may read and write. */
#define BUFFER_PADDING 128

struct buffer {
	char *data;
	size_t size, capacity;
};

void buffer_grow(struct buffer *buffer, size_t extra);
void buffer_free(struct buffer *buffer);

static inline void buffer_swap(struct buffer *a, struct buffer *b)
{
	struct buffer spare = *a;
	*a = *b;
	*b = spare;
}

/* Makes room for `extra` more bytes, and returns where they go. */
static inline char *buffer_reserve(struct buffer *buffer, size_t extra)
{
	if (extra >= buffer->capacity - buffer->size || !buffer->data)
		buffer_grow(buffer, extra);
	return buffer->data + buffer->size;
}

/* `text` must not lie in the buffer itself. */
static inline void buffer_add(struct buffer *buffer, span text)
{
	if (!text.size)
		return;
	memcpy(buffer_reserve(buffer, text.size), text.data, text.size);
	buffer->size += text.size;
}

static inline void buffer_add_byte(struct buffer *buffer, char byte)
{
	*buffer_reserve(buffer, 1) = byte;
	buffer->size++;
}

static inline void buffer_add_string(struct buffer *buffer, const char *string)
{
	buffer_add(buffer, span_of(string));
}

/* Never absent. Valid until the buffer next grows. */
static inline span buffer_span(const struct buffer *buffer)
{
	return (span){buffer->data ? buffer->data : "", buffer->size};
}

/* Terminates the contents, without counting the terminator. */
static inline const char *buffer_string(struct buffer *buffer)
{
	*buffer_reserve(buffer, 0) = '\0';
	return buffer->data;
}

void buffer_add_lower(struct buffer *buffer, span text);
void buffer_add_repeated(struct buffer *buffer, char byte, size_t count);
void buffer_add_integer(struct buffer *buffer, int64_t number);

/* Adds 125 as "12.5". The number must not be negative. */
static inline void buffer_add_tenths(struct buffer *buffer, int64_t tenths)
{
	buffer_add_integer(buffer, tenths / 10);
	buffer_add(buffer, (span){(char[]){'.', (char)('0' + tenths % 10)}, 2});
}
__attribute__((format(printf, 2, 3))) void
buffer_printf(struct buffer *buffer, const char *format, ...);
__attribute__((format(printf, 2, 0))) void
buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments);

#endif
