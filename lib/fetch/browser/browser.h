/*
 * A headless Chromium that has no network of its own, and the DevTools messages
 * to and from it. No call waits for the browser, and however wash ends, neither
 * the browser nor its profile outlasts it.
 */
#ifndef WASH_BROWSER_H
#define WASH_BROWSER_H

#include <sys/types.h>

#include "core/buffer.h"

/* Zero is a browser that is not running. */
struct browser {
	pid_t process, cleaner;
	int socket;   /* carries the messages both ways */
	int lifeline; /* the cleaner acts when this closes */
	struct buffer profile, in, out;
	size_t taken, searched; /* bytes of `in` */
	size_t sent;            /* bytes of `out` */
	int64_t last_id;
};

/* The path of the program. Exits with what to install if there is none. */
char *browser_find(void);

void browser_start(struct browser *browser, const char *program);
void browser_stop(struct browser *browser);

/*
 * Begins a command to a tab's session, or to the browser if that is NULL.
 * Returns where the members of its `params` go.
 */
struct buffer *browser_begin(struct browser *browser, const char *session,
			     const char *method);

/* Ends the command, and returns the id that its reply will have. */
int64_t browser_end(struct browser *browser);

/* Both at once, for members that are plain JSON already. */
__attribute__((format(printf, 4, 5))) int64_t
browser_send(struct browser *browser, const char *session, const char *method,
	     const char *format, ...);

static inline bool browser_has_output(const struct browser *browser)
{
	return browser->sent < browser->out.size;
}

/* Writes what the socket will take. */
void browser_write(struct browser *browser);

/* Reads what has arrived. Returns false once the browser has gone. */
bool browser_read(struct browser *browser);

/* The next whole message, which lasts until the next read; or absent. */
span browser_next_message(struct browser *browser);

/* Adds the last line that the browser wrote to its standard error. */
void browser_add_last_words(struct browser *browser, struct buffer *out);

#endif
