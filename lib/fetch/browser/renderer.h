/*
 * Runs pages in the tabs of one browser. The browser fetches nothing: each of
 * its requests goes to the caller, who answers it later. Nothing here waits.
 * Times are in milliseconds, on any steady clock.
 */
#ifndef WASH_RENDERER_H
#define WASH_RENDERER_H

#include "core/arena.h"
#include "fetch/browser/browser.h"

enum { RENDERER_TABS = 6 };

/* The caller's, as are its spans, until `finish` is called with it. */
struct rendition {
	span url; /* with its fragment */
	span html;
	span cookies; /* a list, as Network.setCookies takes it */
	/* Pages with the same key may follow each other in a tab. */
	uint64_t context_key;

	struct rendition *next;
	bool is_retry;
};

/* What a page asks for. The spans last for the call. */
struct page_request {
	span ticket; /* to answer it with */
	span url, method;
	span headers; /* a line each */
	span body;    /* or absent */
	bool is_navigation, is_frame;
	bool is_code; /* a script or a style sheet */
};

enum rendition_end {
	RENDITION_WHOLE,
	RENDITION_BUSY,  /* time ran out first; the text is the document */
	RENDITION_LEFT,  /* by renderer_leave; there is no text */
	RENDITION_FAILED /* the text says why */
};

struct renderer_settings {
	const char *program, *agent;
	int64_t timeout_ms;
	void *context;
	void (*request)(void *context, struct rendition *page,
			const struct page_request *request);
	/* Before `finish`, unless the page has failed: all that its tab holds.
	 */
	void (*take_cookies)(void *context, struct rendition *page, span list);
	void (*finish)(void *context, struct rendition *page,
		       enum rendition_end end, span text);
	/* If NULL, a page is ready when it has stopped making requests. */
	bool (*is_ready)(void *context, span html);
};

/* What a tab is waiting for the reply to. */
enum tab_step {
	TAB_CLOSED,
	TAB_IDLE,
	TAB_CONTEXT,
	TAB_TARGET,
	TAB_SESSION,
	TAB_COOKIES,
	TAB_NAVIGATION,
	TAB_LOADING, /* for no reply, but for its requests to be answered */
	TAB_QUIET,
	TAB_DOCUMENT,
	TAB_LAST_COOKIES,
	TAB_BLANK,
	TAB_PING, /* to tell a page that hangs from a browser that does */
};

struct tab {
	enum tab_step step;
	int64_t awaited;   /* the id of that reply */
	int64_t limit;     /* when the page's time, or the reply's, is up */
	int64_t next_look; /* at the document, for `is_ready` */
	struct rendition *page;
	uint64_t context_key;
	uint64_t visit;  /* tells the tickets of one page from another's */
	size_t pending;  /* requests */
	size_t requests; /* in all */
	bool has_document, is_overdue;
	enum rendition_end
		end; /* with `html`, while its cookies are asked for */
	struct buffer html;
	char context[40], target[40], session[40];
};

/* Zero but for `settings` at first. */
struct renderer {
	struct renderer_settings settings;
	struct browser browser;
	struct tab tabs[RENDERER_TABS];
	struct rendition *first, *last; /* of those that wait for a tab */
	size_t page_count;              /* waiting, or in a tab */
	int64_t now;
	uint64_t last_visit;
	bool has_spoken; /* some browser of this run has sent a message */
	struct buffer text;
	struct arena arena;
};

void renderer_add(struct renderer *renderer, struct rendition *page);

/* Takes the browser's messages, and does all that is due. */
void renderer_advance(struct renderer *renderer, int64_t now);

/* When something is next due, short of a message; or INT64_MAX. */
int64_t renderer_next_time(const struct renderer *renderer);

/* The page that a ticket is from, or NULL if that has ended. */
struct rendition *renderer_page_of(struct renderer *renderer, span ticket);

/* `head` has a status line and headers. The body has no content coding. */
void renderer_answer(struct renderer *renderer, span ticket, int status,
		     span head, span body);
void renderer_refuse(struct renderer *renderer, span ticket);

/* Refuses the request, and ends its page. */
void renderer_leave(struct renderer *renderer, span ticket);

/* Pages that have not ended are finished as failed, with an absent text. */
void renderer_free(struct renderer *renderer);

#endif
