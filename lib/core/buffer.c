#include "core/buffer.h"

#include <stdio.h>

#include "core/memory.h"

void buffer_grow(struct buffer *buffer, size_t extra)
{
	size_t capacity =
		MAXIMUM(buffer->size + extra + 1, buffer->capacity * 2 + 64);
	buffer->data = xgrow(buffer->data, buffer->capacity,
			     capacity + BUFFER_PADDING);
	buffer->capacity = capacity;
}

void buffer_free(struct buffer *buffer)
{
	free(buffer->data);
	*buffer = (struct buffer){0};
}

void buffer_add_lower(struct buffer *buffer, span text)
{
	char *to = buffer_reserve(buffer, text.size);
	for (size_t i = 0; i < text.size; i++)
		to[i] = ascii_lower(text.data[i]);
	buffer->size += text.size;
}

void buffer_add_repeated(struct buffer *buffer, char byte, size_t count)
{
	memset(buffer_reserve(buffer, count), byte, count);
	buffer->size += count;
}

void buffer_add_integer(struct buffer *buffer, int64_t number)
{
	/* Copying a fixed size takes no call, so the digits have room after. */
	enum { LONGEST = 24 };
	char digits[2 * LONGEST] = {0};
	char *end = digits + LONGEST, *start = end;
	uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
	do
		*--start = (char)('0' + rest % 10);
	while (rest /= 10);
	if (number < 0)
		*--start = '-';
	memcpy(buffer_reserve(buffer, LONGEST), start, LONGEST);
	buffer->size += (size_t)(end - start);
}

void buffer_vprintf(struct buffer *buffer, const char *format,
		    va_list arguments)
{
	size_t room = 128;
	for (;;) {
		va_list copy;
		va_copy(copy, arguments);
		int size = vsnprintf(buffer_reserve(buffer, room), room + 1,
				     format, copy);
		va_end(copy);
		if (size < 0)
			return;
		if ((size_t)size <= room) {
			buffer->size += (size_t)size;
			return;
		}
		room = (size_t)size;
	}
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	buffer_vprintf(buffer, format, arguments);
	va_end(arguments);
}
