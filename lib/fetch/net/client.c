#include "fetch/net/client.h"

#include <errno.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/clock.h"
#include "core/draft.h"
#include "fetch/net/transfer.h"

enum {
	MOST_TRANSFERS = 512,
	/* Its socket, a second while connecting, a file and an idle socket. */
	DESCRIPTORS_PER_TRANSFER = 4,
	RESERVED_DESCRIPTORS = 32,
	MOST_SPARES = 16,
	LARGEST_SPARE_BODY = 2 << 20,
};

size_t client_capacity(void)
{
	const rlim_t wanted = MOST_TRANSFERS * DESCRIPTORS_PER_TRANSFER +
			      RESERVED_DESCRIPTORS;
	struct rlimit limit = {0};
	if (!getrlimit(RLIMIT_NOFILE, &limit) && limit.rlim_cur < wanted) {
		limit.rlim_cur = MINIMUM(wanted, limit.rlim_max);
		setrlimit(RLIMIT_NOFILE, &limit);
	}
	rlim_t usable =
		MAXIMUM(MINIMUM(limit.rlim_cur, wanted),
			RESERVED_DESCRIPTORS + DESCRIPTORS_PER_TRANSFER);
	return (usable - RESERVED_DESCRIPTORS) / DESCRIPTORS_PER_TRANSFER;
}

static void need_file(const char *path)
{
	if (access(path, R_OK))
		die("%s: %s", path, strerror(errno));
}

/* Makes the folder and its parents if need be, and tries writing there. */
static void prepare_folder(const char *folder)
{
	char *path = xstrdup(folder);
	for (char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
		*slash = '\0';
		mkdir(path, 0777);
		*slash = '/';
	}
	free(path);
	int draft = -1;
	if (!mkdir(folder, 0777) || errno == EEXIST)
		draft = draft_open(folder, 0600);
	if (draft < 0)
		die("%s: %s", folder, strerror(errno));
	close(draft);
}

void client_init(struct client *client, const struct client_settings *settings,
		 struct queue *queue)
{
	*client = (struct client){settings, queue};
	if (settings->certificates)
		need_file(settings->certificates);
	/* The text may be a secret, so the message does not repeat it. */
	if (client_has_cookie_file(settings) && access(settings->cookie, R_OK))
		die("--cookie: neither NAME=VALUE nor a file that can be read");
	if (settings->cache_folder)
		prepare_folder(settings->cache_folder);
	if (settings->output_folder)
		prepare_folder(settings->output_folder);
}

/* Put off until needed, since a run over local files has no use for TLS. */
static void start_library(struct client *client)
{
	if (curl_global_init(CURL_GLOBAL_DEFAULT) ||
	    !(client->multi = curl_multi_init()) ||
	    !(client->sessions = curl_share_init()))
		die("cannot start libcurl");
	curl_share_setopt(client->sessions, CURLSHOPT_SHARE,
			  CURL_LOCK_DATA_SSL_SESSION);
	curl_multi_setopt(client->multi, CURLMOPT_MAXCONNECTS,
			  (long)client_capacity());
}

void client_start(struct client *client, struct request *request)
{
	if (!client->multi)
		start_library(client);
	struct transfer *transfer =
		client->spare.count ? client->spare.items[--client->spare.count]
				    : xcalloc(1, sizeof *transfer);
	transfer->client = client;
	transfer->request = request;
	transfer->draft = -1;
	transfer->time_limit = client->clock + client->settings->timeout_ms;
	transfer_prepare(transfer);
	if (transfer->fault) {
		vector_push(&client->finished, transfer);
		return;
	}
	transfer->index = client->running.count;
	vector_push(&client->running, transfer);
	curl_multi_add_handle(client->multi, transfer->handle);
}

static void finish(struct client *client, struct transfer *transfer,
		   CURLcode result)
{
	transfer_conclude(transfer, result);
	client->large_count -= transfer->is_large;
	curl_multi_remove_handle(client->multi, transfer->handle);
	struct transfer *last = client->running.items[--client->running.count];
	client->running.items[last->index = transfer->index] = last;
	vector_push(&client->finished, transfer);
}

static void advance(struct client *client)
{
	int count;
	curl_multi_perform(client->multi, &count);
	for (CURLMsg *message;
	     (message = curl_multi_info_read(client->multi, &count));) {
		void *transfer;
		curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE,
				  &transfer);
		finish(client, transfer, message->data.result);
	}
}

/* Returns the time until the next limit, if that is sooner than `wait`. */
static int64_t end_overdue(struct client *client, int64_t wait)
{
	for (size_t i = client->running.count; i--;) {
		struct transfer *transfer = client->running.items[i];
		if (transfer->is_paused)
			transfer_try_resuming(transfer);
		int64_t left = transfer->time_limit - client->clock;
		if (left > 0) {
			wait = MINIMUM(wait, left);
			continue;
		}
		transfer_fail(transfer, FAULT_TIMEOUT,
			      "timed out after %g s (--timeout)",
			      (double)client->settings->timeout_ms / 1000);
		finish(client, transfer, CURLE_OK);
	}
	return wait;
}

bool client_wait(struct client *client, int descriptor, int timeout_ms)
{
	if (!client->multi)
		start_library(client);
	int64_t start = clock_steady_ms();
	advance(client);
	int64_t wait = end_overdue(client, timeout_ms);
	/* libcurl would not tell of a pipe's end, which is no CURL_WAIT_POLLIN.
	 */
	struct curl_waitfd watched = {descriptor, CURL_WAIT_POLLIN};
	struct pollfd input = {descriptor, POLLIN};
	if (!client->finished.count && wait > 0)
		curl_multi_poll(client->multi, &watched, descriptor >= 0,
				(int)wait, NULL);
	client->clock += clock_steady_ms() - start;
	return descriptor >= 0 && poll(&input, 1, 0) > 0;
}

struct transfer *client_next_finished(struct client *client)
{
	if (!client->finished.count)
		return NULL;
	struct transfer **all = client->finished.items, *first = *all;
	memmove(all, all + 1, --client->finished.count * sizeof *all);
	return first;
}

static void free_transfer(struct transfer *transfer)
{
	buffer_free(&transfer->body);
	arena_free(&transfer->arena);
	free(transfer);
}

void client_release(struct client *client, struct transfer *transfer)
{
	curl_easy_cleanup(transfer->handle);
	curl_slist_free_all(transfer->headers);
	cache_close(&transfer->cached);
	buffer_free(&transfer->cause);
	if (transfer->draft >= 0)
		close(transfer->draft);
	if (client->spare.count == MOST_SPARES ||
	    transfer->body.capacity > LARGEST_SPARE_BODY) {
		free_transfer(transfer);
		return;
	}
	transfer->body.size = 0;
	arena_reset(&transfer->arena);
	*transfer = (struct transfer){.body = transfer->body,
				      .arena = transfer->arena};
	vector_push(&client->spare, transfer);
}

void client_free(struct client *client)
{
	vector_each(transfer, &client->running) {
		curl_multi_remove_handle(client->multi, (*transfer)->handle);
		vector_push(&client->finished, *transfer);
	}
	vector_each(transfer, &client->finished) {
		request_free((*transfer)->request);
		client_release(client, *transfer);
	}
	vector_each(transfer, &client->spare)
		free_transfer(*transfer);
	vector_free(&client->running);
	vector_free(&client->finished);
	vector_free(&client->spare);
	curl_multi_cleanup(client->multi);
	curl_share_cleanup(client->sessions);
}
