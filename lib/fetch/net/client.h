/*
 * Transfers, side by side, through libcurl. Each is one request and its answer:
 * redirects and retries are the caller's, so that each is queued and judged.
 */
#ifndef WASH_CLIENT_H
#define WASH_CLIENT_H

#include <curl/curl.h>

#include "fetch/net/cache.h"
#include "fetch/net/cookies.h"
#include "fetch/net/queue.h"

/* Strings are NULL if not given. */
struct client_settings {
	const char *agent, *proxy, *certificates, *certificate_folder;
	string_list cookies; /* each is NAME=VALUE or a file */
	const char *cookie_jar;
	span form; /* to post to the arguments; or absent */
	const char *cache_folder, *output_folder;
	VECTOR(const char *) headers;
	int64_t timeout_ms;
	size_t file_size_limit_mb;
	bool allow_private;
	bool takes_any; /* JSON and text are wanted, beside pages */
};

enum client_fault {
	NO_FAULT,      /* the server answered, with whatever status */
	FAULT_PASSING, /* worth another try */
	FAULT_TIMEOUT,
	FAULT_LASTING,
	FAULT_PRIVATE, /* the guard refused */
};

struct transfer {
	struct request *request;
	enum client_fault fault;
	struct buffer cause; /* of the fault */
	int status;          /* 200 for a page that the cache confirmed */
	/* The status line and headers as they came, each ending in CRLF. */
	struct buffer head;
	struct cache_labels labels;
	span location;
	int64_t retry_after_ms;
	bool from_private, sets_cookie;
	bool was_sent;      /* so the server may have acted on it */
	bool is_unwanted;   /* plainly no page, so the body was not read */
	bool is_stopped;    /* we stopped reading before the body's end */
	bool is_partial;    /* a 206 that gave less than the whole */
	bool lacks_length;  /* only the connection's end ended the body */
	bool is_cached;     /* the head and body are the cache's */
	struct buffer body; /* as sent, unless it went to `draft` */
	int draft;          /* or -1 */
	size_t size;
	bool is_kept; /* by the caller, to be released later */

	/* The rest is the client's own. */
	struct client *client;
	CURL *handle;
	struct curl_slist *headers;
	struct cache_entry cached;
	span cache_key, offered_cookies;
	struct arena arena;
	int64_t time_limit;
	size_t announced_size, size_at_renewal, index;
	int overflow;        /* a file for a body that memory has no room for */
	size_t counted_size; /* of the body, in the client's totals */
	bool is_proxied, is_looking_up, has_head, is_judged, was_refused;
	char error[CURL_ERROR_SIZE];
};

struct client {
	const struct client_settings *settings;
	struct queue *queue; /* is told when each request is sent */
	CURLM *multi;
	CURLSH *sessions;
	VECTOR(struct transfer *) running, finished, spare;
	/* Stands still outside client_wait, as when the reader is slow. */
	int64_t clock;
	size_t bytes_in_memory, bytes_on_disk; /* of bodies not handed over */
	struct cookies cookies;
	struct turns turns;
	int64_t next_save;    /* of the cookie jar */
	struct table lookups; /* behind a proxy: whether a name is private */
	bool cache_failed;
	/* Set by the caller: also ends a wait, unless `events` is 0. */
	struct curl_waitfd companion;
};

/* Exits with a message for settings that cannot work. */
void client_init(struct client *client, const struct client_settings *settings,
		 struct queue *queue);

/* How many transfers the limit on open files has room for. */
size_t client_capacity(void);

void client_start(struct client *client, struct request *request);

/*
 * Lets transfers go on until one ends, the time is up, or `descriptor` (-1 for
 * none) can be read. Returns whether it can.
 */
bool client_wait(struct client *client, int descriptor, int timeout_ms);

/* A transfer that has ended, or NULL. Its request is the caller's again. */
struct transfer *client_next_finished(struct client *client);
void client_release(struct client *client, struct transfer *transfer);

/* Stores an answer that proved to be whole, if there is a cache that may. */
void client_store(struct client *client, struct transfer *transfer);

/*
 * Adds a head that may be stored: without secrets, and without the headers that
 * say how the body was framed.
 */
void client_add_public_head(const struct client *client, struct buffer *out,
			    span head);

/* Saves the cookie jar too. */
void client_free(struct client *client);

#endif
