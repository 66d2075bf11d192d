/*
 * Decides which request may start when. Requests wait in lines, one for each
 * origin, template and priority, and a heap holds the time at which each line
 * is next worth a look. Times are in milliseconds, on any steady clock.
 */
#ifndef WASH_QUEUE_H
#define WASH_QUEUE_H

#include "fetch/net/request.h"
#include "fetch/net/robots.h"
#include "fetch/net/turns.h"

enum { CONNECTIONS_PER_HOST = 6 };

/* Keeps starts an interval apart, for the lines of one template or host. */
struct pace {
	int64_t next_start;
	struct line *leader;       /* the one that waits in the heap */
	struct line *first, *last; /* the others, which wait their turn */
};

struct host {
	struct origin *origins;
	struct pace paces[2]; /* regular, then priority */
	int64_t crawl_delay;
	int64_t next_start;   /* by Crawl-delay, Retry-After or back-off */
	int64_t closed_until; /* by a Retry-After too long to wait for */
	uint32_t running, running_depth;
};

enum rules_state {
	RULES_UNKNOWN,
	RULES_AWAITED, /* which holds up the origin's lines */
	RULES_KNOWN,
	RULES_PRIVATE,     /* the guard refused the connection */
	RULES_FAILING,     /* the server answered with an error */
	RULES_UNREACHABLE, /* it did not answer */
};

/* A scheme, host and port: what one robots.txt governs. */
struct origin {
	struct origin *next;
	struct host *host;
	struct line *lines;
	struct robots robots;
	struct turn turn; /* among the user's other processes */
	char *fault;      /* why the rules are not known */
	int64_t rules_expiry;
	uint32_t key;
	uint8_t rules_state;
	bool is_private;
};

typedef VECTOR(struct alarm) alarm_heap;

struct queue {
	/* Set by the caller. */
	int64_t interval;             /* without a template */
	const int64_t *row_intervals; /* by a template's index */
	size_t row_count;
	size_t most_running;

	size_t waiting, running;
	size_t size;        /* about how much memory the waiting ones hold */
	struct table hosts; /* to `struct host *` */
	struct pace *row_paces;
	alarm_heap alarms;
	/* Requests that wait for no turn: for robots.txt, and a page's own. */
	alarm_heap unpaced;
	bool holds_pages; /* set by the caller: only those may start */
	/*
	 * Lines that have never had a turn, if there are many. They wait until
	 * nothing else is due, or with many hosts every robots.txt would go
	 * before any page.
	 */
	struct line *first_new, *last_new;
	int64_t new_since;
	uint64_t sequence;
	struct arena arena;
};

/* These take over the request. A retry or a redirect goes first in its line. */
void queue_add(struct queue *queue, struct request *request, int64_t now);
void queue_add_first(struct queue *queue, struct request *request,
		     int64_t when);

/* The interval that the request's template, or else the run, asks for. */
int64_t queue_interval(const struct queue *queue,
		       const struct request *request);

/* Whether enough is waiting that further input should stay in its pipe. */
bool queue_is_full(const struct queue *queue);

/* Hands back a request that may start now, or NULL. It need not be started. */
struct request *queue_take(struct queue *queue, int64_t now);

/* When queue_take is next worth calling, short of an end; or INT64_MAX. */
int64_t queue_next_time(const struct queue *queue);

void queue_note_start(struct queue *queue, const struct request *request,
		      int64_t now);

/* Counts the interval anew, since connecting may have taken much of it. */
void queue_note_sending(struct queue *queue, const struct request *request,
			int64_t now);
void queue_note_end(struct queue *queue, const struct request *request,
		    int64_t now);

/* Lets the host's lines go on, after a change to one of its origins. */
void queue_wake(struct queue *queue, struct host *host, int64_t now);

/* Forgets the rules of origins with nothing waiting. Returns the rest's size.
 */
size_t queue_forget_idle_rules(struct queue *queue);

/* Shows each request that waits, in no particular order. */
void queue_visit(const struct queue *queue,
		 void (*visit)(void *context, const struct request *),
		 void *context);
void queue_free(struct queue *queue);

#endif
