#include "fetch/net/client.h"

#include <errno.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/clock.h"
#include "core/draft.h"
#include "core/file.h"
#include "fetch/net/transfer.h"

enum {
	MOST_TRANSFERS = 512,
	/* Its socket, a second while connecting, a file and an idle socket. */
	DESCRIPTORS_PER_TRANSFER = 4,
	RESERVED_DESCRIPTORS = 32,
	MOST_SPARES = 16,
	SAVE_REST_FACTOR = 20,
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
	int draft = file_make_folders(span_of(folder))
			    ? draft_open(folder, 0600)
			    : -1;
	if (draft < 0)
		die("%s: %s", folder, strerror(errno));
	close(draft);
}

static void prepare_cookies(struct client *client)
{
	const struct client_settings *settings = client->settings;
	struct cookies *cookies = &client->cookies;
	bool has_session = settings->cookies.count || settings->form.data;
	cookies->last_for_run = has_session || settings->cookie_jar;
	cookies->has_secrets = has_session || settings->headers.count;
	cookies_load(cookies, &settings->cookies, settings->cookie_jar);
	/* A jar that cannot be written should be known before any login. */
	const char *jar = settings->cookie_jar;
	if (jar && access(jar, F_OK))
		cookies_save(cookies, jar);
	else if (jar && access(jar, W_OK))
		die("%s: %s", jar, strerror(errno));
}

/* Not only at the end, so that a run that is stopped keeps its session. */
static void save_cookies_if_due(struct client *client)
{
	if (!client->settings->cookie_jar || !client->cookies.has_changed)
		return;
	int64_t start = clock_steady_ms();
	if (start < client->next_save)
		return;
	cookies_save(&client->cookies, client->settings->cookie_jar);
	/* A small jar is saved at each change, a large one ever more rarely. */
	int64_t cost = clock_steady_ms() - start;
	client->next_save = start + SAVE_REST_FACTOR * cost;
}

void client_init(struct client *client, const struct client_settings *settings,
		 struct queue *queue)
{
	*client = (struct client){settings, queue};
	if (settings->certificates)
		need_file(settings->certificates);
	prepare_cookies(client);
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

static void launch(struct client *client, struct transfer *transfer)
{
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

void client_start(struct client *client, struct request *request)
{
	if (!client->multi)
		start_library(client);
	struct transfer *transfer =
		client->spare.count ? client->spare.items[--client->spare.count]
				    : xcalloc(1, sizeof *transfer);
	transfer->client = client;
	transfer->request = request;
	transfer->draft = transfer->overflow = -1;
	launch(client, transfer);
}

static void finish(struct client *client, struct transfer *transfer,
		   CURLcode result)
{
	if (!transfer->is_looking_up)
		transfer_conclude(transfer, result);
	curl_multi_remove_handle(client->multi, transfer->handle);
	struct transfer *last = client->running.items[--client->running.count];
	client->running.items[last->index = transfer->index] = last;
	if (transfer->is_looking_up) {
		transfer_end_lookup(transfer);
		launch(client, transfer);
	} else {
		vector_push(&client->finished, transfer);
	}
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
	save_cookies_if_due(client);
	/* libcurl would not tell of a pipe's end, which is no CURL_WAIT_POLLIN.
	 */
	struct curl_waitfd watched[] = {{descriptor, CURL_WAIT_POLLIN},
					client->companion};
	struct pollfd input = {descriptor, POLLIN};
	if (!client->finished.count && wait > 0)
		curl_multi_poll(client->multi, watched + (descriptor < 0),
				(descriptor >= 0) + !!client->companion.events,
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
	transfer_settle(first);
	return first;
}

/* A server may repeat a header of the user's. */
static bool repeats_own_header(const struct client *client, span line)
{
	vector_each(header, &client->settings->headers) {
		span value = span_of(*header), name = span_cut(&value, ':');
		span other = line;
		if (span_equal_nocase(span_cut(&other, ':'), name) &&
		    !span_starts_nocase(name, "Content-") &&
		    span_equal(span_trim(other), span_trim(value)))
			return true;
	}
	return false;
}

void client_add_public_head(const struct client *client, struct buffer *out,
			    span head)
{
	static const char left_out[] =
		"Set-Cookie Set-Cookie2 Cookie Authorization Authentication-Info "
		"Proxy-Authentication-Info X-Auth-Token X-Access-Token "
		"X-CSRF-Token X-XSRF-Token Content-Length Transfer-Encoding";
	while (head.size) {
		span line = span_trim(span_cut(&head, '\n')), value = line;
		if (!span_is_among(span_trim(span_cut(&value, ':')),
				   left_out) &&
		    !repeats_own_header(client, line))
			buffer_printf(out, "%.*s\r\n", SPAN_FORMAT(line));
	}
}

static void free_transfer(struct transfer *transfer)
{
	buffer_free(&transfer->head);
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
	if (transfer->overflow >= 0)
		close(transfer->overflow);
	if (client->spare.count == MOST_SPARES ||
	    transfer->body.capacity > LARGEST_SPARE_BODY) {
		free_transfer(transfer);
		return;
	}
	transfer->head.size = transfer->body.size = 0;
	arena_reset(&transfer->arena);
	*transfer = (struct transfer){.head = transfer->head,
				      .body = transfer->body,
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
	if (client->settings->cookie_jar)
		cookies_save(&client->cookies, client->settings->cookie_jar);
	turns_free(&client->turns);
	cookies_free(&client->cookies);
	table_free(&client->lookups);
	vector_free(&client->running);
	vector_free(&client->finished);
	vector_free(&client->spare);
	curl_multi_cleanup(client->multi);
	curl_share_cleanup(client->sessions);
}
