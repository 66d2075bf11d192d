#include "feed/store/window.h"

#include <errno.h>
#include <unistd.h>

#include "core/memory.h"
#include "core/report.h"

enum { LEAST_AHEAD = 1 << 11, MOST_AHEAD = 1 << 18 };

span window_read(struct window *window, uint64_t offset, size_t size)
{
	struct buffer *bytes = &window->bytes;
	uint64_t end = window->offset + bytes->size;
	bool follows = offset >= window->offset && offset <= end;
	if (follows && size <= end - offset)
		return span_skip(buffer_span(bytes), offset - window->offset);

	window->ahead = follows ? MINIMUM(window->ahead * 2, MOST_AHEAD) : 0;
	window->ahead = MAXIMUM(window->ahead, LEAST_AHEAD);
	window->offset = offset;
	bytes->size = 0;
	size_t wanted = size + window->ahead;
	buffer_reserve(bytes, wanted);
	while (bytes->size < size) {
		ssize_t got = pread(
			window->descriptor, bytes->data + bytes->size,
			wanted - bytes->size, (off_t)(offset + bytes->size));
		if (!got)
			break;
		if (got < 0)
			die("%s: %s", window->name, strerror(errno));
		bytes->size += (size_t)got;
	}
	return buffer_span(bytes);
}
