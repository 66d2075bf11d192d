/* DevTools over a pipe: JSON texts, each followed by a zero byte. */
#include <errno.h>
#include <inttypes.h>
#include <sys/socket.h>

#include "core/limits.h"
#include "fetch/browser/browser.h"

enum { READ_SIZE = 256 << 10 };

/* Escapes can make a page at the limit six times as long. */
#define MESSAGE_SIZE_LIMIT (7 * PAGE_SIZE_LIMIT)

struct buffer *browser_begin(struct browser *browser, const char *session,
			     const char *method)
{
	struct buffer *out = &browser->out;
	buffer_printf(out, "{\"id\":%" PRId64 ",", ++browser->last_id);
	if (session)
		buffer_printf(out, "\"sessionId\":\"%s\",", session);
	buffer_printf(out, "\"method\":\"%s\",\"params\":{", method);
	return out;
}

int64_t browser_end(struct browser *browser)
{
	buffer_add_string(&browser->out, "}}");
	buffer_add_byte(&browser->out, '\0');
	return browser->last_id;
}

int64_t browser_send(struct browser *browser, const char *session,
		     const char *method, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	buffer_vprintf(browser_begin(browser, session, method), format,
		       arguments);
	va_end(arguments);
	return browser_end(browser);
}

void browser_write(struct browser *browser)
{
	while (browser_has_output(browser)) {
		ssize_t size =
			send(browser->socket, browser->out.data + browser->sent,
			     browser->out.size - browser->sent,
			     MSG_DONTWAIT | MSG_NOSIGNAL);
		/* If the browser has gone, the next read says so. */
		if (size < 0)
			return;
		browser->sent += (size_t)size;
	}
	browser->sent = browser->out.size = 0;
}

bool browser_read(struct browser *browser)
{
	struct buffer *in = &browser->in;
	if (browser->taken) {
		in->size -= browser->taken;
		browser->searched -= browser->taken;
		memmove(in->data, in->data + browser->taken, in->size);
		browser->taken = 0;
	}
	ssize_t size = recv(browser->socket, buffer_reserve(in, READ_SIZE),
			    READ_SIZE, MSG_DONTWAIT);
	if (size < 0)
		return errno == EAGAIN || errno == EINTR;
	in->size += (size_t)size;
	return size && in->size < MESSAGE_SIZE_LIMIT;
}

span browser_next_message(struct browser *browser)
{
	span all = buffer_span(&browser->in);
	const char *end = span_find_byte(span_skip(all, browser->searched), 0);
	if (!end) {
		browser->searched = all.size;
		return NO_SPAN;
	}
	span message = span_between(all.data + browser->taken, end);
	browser->searched = browser->taken += message.size + 1;
	return message;
}
