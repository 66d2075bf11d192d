#include "fetch/net/transfer.h"

#include <errno.h>
#include <inttypes.h>

#include "core/clock.h"
#include "core/draft.h"
#include "core/file.h"
#include "core/hash.h"
#include "core/limits.h"
#include "fetch/net/private.h"
#include "fetch/net/proxy.h"
#include "fetch/net/robots.h"
#include "fetch/source/media.h"

#define PRIVATE_CAUSE                                                          \
	"refused: a page led to this private address (--allow-private permits it)"

enum {
	RECEIVE_SIZE = 128 << 10,
	/* Reading a short error page keeps the connection for the next request.
	 */
	IGNORED_BODY_LIMIT = 64 << 10,
	/* A saved file gets its time anew for each of these. */
	RENEWAL_SIZE = 256 << 10,
	/* Few bodies may be large at once, or endless ones would fill memory.
	 */
	LARGE_BODY_SIZE = 4 << 20,
	MOST_LARGE_BODIES = 2,
};

void transfer_fail(struct transfer *transfer, enum client_fault fault,
		   const char *format, ...)
{
	if (transfer->fault)
		return;
	va_list arguments;
	va_start(arguments, format);
	transfer->fault = fault;
	buffer_vprintf(&transfer->cause, format, arguments);
	va_end(arguments);
}

static bool is_guarded(const struct transfer *transfer)
{
	return !transfer->request->may_be_private &&
	       !transfer->client->settings->allow_private;
}

/* Keeps even a first packet from a private address. */
static curl_socket_t open_socket(void *context, curlsocktype kind,
				 struct curl_sockaddr *address)
{
	struct transfer *transfer = context;
	(void)kind;
	if (is_guarded(transfer) && !transfer->is_proxied &&
	    private_socket(&address->addr)) {
		transfer->was_refused = true;
		return CURL_SOCKET_BAD;
	}
	return socket(address->family, address->socktype, address->protocol);
}

/* Sees reused connections too, which open_socket does not. */
static int check_peer(void *context, char *peer, char *local, int peer_port,
		      int local_port)
{
	struct transfer *transfer = context;
	(void)local, (void)peer_port, (void)local_port;
	queue_note_sending(transfer->client->queue, transfer->request,
			   clock_steady_ms());
	if (transfer->is_proxied)
		return CURL_PREREQFUNC_OK;
	bool is_private = private_ip(span_of(peer));
	transfer->was_refused = is_private && is_guarded(transfer);
	transfer->from_private = is_private && *peer;
	return transfer->was_refused ? CURL_PREREQFUNC_ABORT
				     : CURL_PREREQFUNC_OK;
}

static span header(struct transfer *transfer, const char *name)
{
	struct curl_header *found;
	if (curl_easy_header(transfer->handle, name, 0, CURLH_HEADER, -1,
			     &found))
		return NO_SPAN;
	return arena_copy(&transfer->arena, span_of(found->value));
}

static void read_headers(struct transfer *transfer)
{
	long status = 0;
	if (transfer->status)
		return;
	curl_easy_getinfo(transfer->handle, CURLINFO_RESPONSE_CODE, &status);
	transfer->status = (int)status;
	curl_off_t size = 0;
	curl_easy_getinfo(transfer->handle, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T,
			  &size);
	transfer->announced_size = (size_t)MAXIMUM(size, 0);
	transfer->labels = (struct cache_labels){
		header(transfer, "Content-Type"),
		header(transfer, "Content-Encoding"),
		header(transfer, "ETag"),
		header(transfer, "Last-Modified"),
	};
}

/* Whether the body is, or is announced to be, larger than so many megabytes. */
static bool exceeds(const struct transfer *transfer, size_t megabytes)
{
	size_t size = MAXIMUM(transfer->size, transfer->announced_size);
	return size && (size - 1) / MEGABYTE >= megabytes;
}

static void renew_time(struct transfer *transfer)
{
	transfer->size_at_renewal = transfer->size;
	transfer->time_limit = transfer->client->clock +
			       transfer->client->settings->timeout_ms;
}

static bool write_draft(struct transfer *transfer, span bytes)
{
	const struct client_settings *settings = transfer->client->settings;
	if (exceeds(transfer, settings->file_size_limit_mb))
		transfer_fail(transfer, FAULT_LASTING,
			      "larger than %zu MB (--max-file-size)",
			      settings->file_size_limit_mb);
	else if (transfer->draft < 0 || !file_write_all(transfer->draft, bytes))
		die("%s: %s", settings->output_folder, strerror(errno));
	if (transfer->size - transfer->size_at_renewal >= RENEWAL_SIZE)
		renew_time(transfer);
	return !transfer->fault;
}

/* A login form, or a page about the file, often sits at a file's address. */
static bool is_page_in_place_of_file(const struct transfer *transfer)
{
	span path = request_url(transfer->request).path;
	span body = buffer_span(&transfer->body);
	return media_starts_as_page(body) &&
	       media_is_page(transfer->labels.content_type, body) &&
	       !media_names_page(path);
}

/* Decides from the first bytes where the body goes. False is nowhere. */
static bool judge_body(struct transfer *transfer)
{
	const struct cache_labels *labels = &transfer->labels;
	span body = buffer_span(&transfer->body);
	transfer->is_judged = true;
	if (transfer->request->purpose == FOR_FILE &&
	    !is_page_in_place_of_file(transfer)) {
		transfer->draft = draft_open(
			transfer->client->settings->output_folder, 0666);
		return write_draft(transfer, body);
	}
	transfer->is_unwanted =
		transfer->request->purpose == FOR_PAGE &&
		(labels->content_encoding.size
			 ? !media_may_be_page(labels->content_type)
			 : !media_is_page(labels->content_type, body));
	return !transfer->is_unwanted;
}

/* Returns whether to read on. */
static bool take_body(struct transfer *transfer, span bytes)
{
	transfer->size += bytes.size;
	if (transfer->status / 100 != 2)
		return transfer->size < IGNORED_BODY_LIMIT;
	if (transfer->draft >= 0)
		return write_draft(transfer, bytes);
	if (transfer->is_judged &&
	    exceeds(transfer, PAGE_SIZE_LIMIT / MEGABYTE)) {
		transfer_fail(transfer, FAULT_LASTING, MEDIA_TOO_LARGE);
		return false;
	}
	buffer_add(&transfer->body, bytes);
	if (transfer->request->purpose == FOR_ROBOTS)
		return transfer->size <= ROBOTS_SIZE_LIMIT;
	bool can_judge = transfer->size >= MEDIA_SNIFF_SIZE ||
			 !media_may_be_page(transfer->labels.content_type);
	return transfer->is_judged || !can_judge || judge_body(transfer);
}

static bool may_grow(struct transfer *transfer)
{
	struct client *client = transfer->client;
	if (transfer->is_large || transfer->body.size < LARGE_BODY_SIZE)
		return true;
	transfer->is_large = client->large_count < MOST_LARGE_BODIES;
	client->large_count += transfer->is_large;
	return transfer->is_large;
}

void transfer_try_resuming(struct transfer *transfer)
{
	renew_time(transfer);
	if (!may_grow(transfer))
		return;
	transfer->is_paused = false;
	curl_easy_pause(transfer->handle, CURLPAUSE_CONT);
}

static size_t receive(char *data, size_t one, size_t size, void *context)
{
	struct transfer *transfer = context;
	(void)one;
	transfer->is_paused = !may_grow(transfer);
	if (transfer->is_paused)
		return CURL_WRITEFUNC_PAUSE;
	read_headers(transfer);
	transfer->is_stopped = !take_body(transfer, (span){data, size});
	return transfer->is_stopped ? CURL_WRITEFUNC_ERROR : size;
}

static void add_header(struct transfer *transfer, const char *name, span value)
{
	if (!value.size)
		return;
	struct buffer line = {0};
	buffer_printf(&line, "%s%.*s", name, SPAN_FORMAT(value));
	transfer->headers =
		curl_slist_append(transfer->headers, buffer_string(&line));
	buffer_free(&line);
}

#define SET(option, value)                                                     \
	curl_easy_setopt(transfer->handle, CURLOPT_##option, value)

static void set_credentials(struct transfer *transfer)
{
	const struct client_settings *settings = transfer->client->settings;
	const struct request *request = transfer->request;
	if (!request->is_trusted)
		return;
	vector_each(line, &settings->headers)
		add_header(transfer, "", span_of(*line));
	if (!client_has_cookie_file(settings))
		SET(COOKIE, settings->cookie);
	else if (!request->cookies)
		SET(COOKIEFILE, settings->cookie);
	if (request->login) {
		struct buffer part = {0};
		span login = span_of(request->login);
		url_add_decoded(&part, span_cut(&login, ':'));
		SET(USERNAME, buffer_string(&part));
		part.size = 0;
		url_add_decoded(&part, login);
		SET(PASSWORD, buffer_string(&part));
		buffer_free(&part);
	}
}

/* A page that was fetched with credentials is not the page without them. */
static span make_cache_key(struct transfer *transfer)
{
	const struct request *request = transfer->request;
	struct buffer text = {0};
	for (struct curl_slist *line = transfer->headers; line;
	     line = line->next)
		buffer_printf(&text, "%s\n", line->data);
	if (request->is_trusted)
		buffer_add_string(&text, transfer->client->settings->cookie);
	buffer_add_string(&text, request->login);
	bool is_personal = text.size;
	uint64_t hash = hash_span(buffer_span(&text));
	text.size = 0;
	buffer_add_string(&text, request->url);
	/* Short enough to be no help in guessing a password. */
	if (is_personal)
		buffer_printf(&text, " %05" PRIx64, hash >> 44);
	span key = arena_copy(&transfer->arena, buffer_span(&text));
	buffer_free(&text);
	return key;
}

static void set_validators(struct transfer *transfer)
{
	const char *folder = transfer->client->settings->cache_folder;
	enum request_purpose purpose = transfer->request->purpose;
	if (!folder || (purpose != FOR_PAGE && purpose != FOR_LISTING))
		return;
	transfer->cache_key = make_cache_key(transfer);
	transfer->cached =
		cache_open(folder, transfer->cache_key, &transfer->arena);
	add_header(transfer, "If-None-Match: ", transfer->cached.labels.etag);
	add_header(transfer, "If-Modified-Since: ",
		   transfer->cached.labels.last_modified);
}

static void set_coding(struct transfer *transfer, span path)
{
	/*
	 * Pages are decoded afterwards, which is faster, and survives the false
	 * labels that libcurl refuses. Files must be decoded as they stream,
	 * but servers also put the label on what is meant to stay packed.
	 */
	bool is_file = transfer->request->purpose == FOR_FILE;
	SET(ACCEPT_ENCODING, is_file ? "identity" : "gzip");
	SET(HTTP_CONTENT_DECODING,
	    (long)(is_file && !span_ends_nocase(path, "gz")));
}

void transfer_prepare(struct transfer *transfer)
{
	const struct client_settings *settings = transfer->client->settings;
	const struct request *request = transfer->request;
	struct url url = request_url(request);
	const char *proxy = proxy_for(&url, settings->proxy);
	transfer->is_proxied = *proxy;
	/* Only the proxy learns the address, so the name has to do. */
	transfer->from_private = *proxy && private_host(url.host);
	if (transfer->from_private && is_guarded(transfer)) {
		transfer_fail(transfer, FAULT_PRIVATE, PRIVATE_CAUSE);
		return;
	}

	if (!(transfer->handle = curl_easy_init()))
		die("out of memory");
	SET(PRIVATE, transfer);
	SET(URL, url.whole.data);
	SET(PATH_AS_IS, 1L);
	SET(PROTOCOLS_STR, "http,https");
	SET(PROXY, proxy);
	SET(NOPROXY, "");
	SET(USERAGENT, settings->agent);
	SET(SHARE, transfer->client->sessions);
	SET(NOSIGNAL, 1L);
	SET(QUICK_EXIT, 1L);
	SET(BUFFERSIZE, (long)RECEIVE_SIZE);
	SET(ERRORBUFFER, transfer->error);
	/* With a folder of certificates, each connection would load them all.
	 */
	SET(CAPATH, NULL);
	if (settings->certificates)
		SET(CAINFO, settings->certificates);
	SET(OPENSOCKETFUNCTION, open_socket);
	SET(OPENSOCKETDATA, transfer);
	SET(PREREQFUNCTION, check_peer);
	SET(PREREQDATA, transfer);
	SET(WRITEFUNCTION, receive);
	SET(WRITEDATA, transfer);
	SET(COOKIEFILE, "");
	for (struct curl_slist *line = request->cookies; line;
	     line = line->next)
		SET(COOKIELIST, line->data);
	set_coding(transfer, url.path);
	set_credentials(transfer);
	set_validators(transfer);
	SET(HTTPHEADER, transfer->headers);
}

static bool is_passing(CURLcode result)
{
	static const CURLcode passing[] = {
		CURLE_COULDNT_CONNECT,
		CURLE_GOT_NOTHING,
		CURLE_PARTIAL_FILE,
		CURLE_SEND_ERROR,
		CURLE_RECV_ERROR,
		CURLE_HTTP2,
		CURLE_HTTP2_STREAM,
		CURLE_OPERATION_TIMEDOUT,
		CURLE_SSL_CONNECT_ERROR,
		/* An answer that overran its length spoils the next one. */
		CURLE_UNSUPPORTED_PROTOCOL,
		CURLE_WEIRD_SERVER_REPLY,
	};
	for (size_t i = 0; i < COUNT_OF(passing); i++)
		if (result == passing[i])
			return true;
	return false;
}

static void explain(struct transfer *transfer, CURLcode result)
{
	long number = 0;
	curl_easy_getinfo(transfer->handle, CURLINFO_OS_ERRNO, &number);
	/* libcurl's longer messages may quote a proxy's password. */
	bool is_quotable = *transfer->error && !strchr(transfer->error, '@');
	if (transfer->was_refused && !number)
		transfer_fail(transfer, FAULT_PRIVATE, PRIVATE_CAUSE);
	else if (result == CURLE_COULDNT_CONNECT && number)
		transfer_fail(transfer, FAULT_PASSING, "cannot connect%s: %s",
			      transfer->is_proxied ? " to the proxy" : "",
			      strerror((int)number));
	else
		transfer_fail(transfer,
			      is_passing(result) ? FAULT_PASSING
						 : FAULT_LASTING,
			      "%s",
			      is_quotable ? transfer->error
					  : curl_easy_strerror(result));
}

static void use_cache(struct transfer *transfer)
{
	struct client *client = transfer->client;
	const struct cache_labels *labels = &transfer->labels;
	if (transfer->status == 304 && transfer->cached.is_open &&
	    cache_read_body(&transfer->cached, &transfer->body)) {
		transfer->status = 200;
		transfer->labels = transfer->cached.labels;
		return;
	}
	if (transfer->status != 200 || transfer->is_unwanted ||
	    (!labels->etag.size && !labels->last_modified.size) ||
	    span_find_nocase(header(transfer, "Cache-Control"), "no-store"))
		return;
	if (!cache_store(client->settings->cache_folder, transfer->cache_key,
			 labels, buffer_span(&transfer->body)) &&
	    !client->cache_failed) {
		client->cache_failed = true;
		report_failure("%s: %s", client->settings->cache_folder,
			       strerror(errno));
	}
}

static void read_redirect(struct transfer *transfer)
{
	struct request *request = transfer->request;
	transfer->location = header(transfer, "Location");
	transfer->sets_cookie = header(transfer, "Set-Cookie").size;
	curl_slist_free_all(request->cookies);
	curl_easy_getinfo(transfer->handle, CURLINFO_COOKIELIST,
			  &request->cookies);
	const struct client_settings *settings = transfer->client->settings;
	request->has_secret_cookies =
		request->is_trusted &&
		(settings->cookie || settings->headers.count || request->login);
}

void transfer_conclude(struct transfer *transfer, CURLcode result)
{
	read_headers(transfer);
	if (result && !transfer->is_stopped)
		explain(transfer, result);
	if (transfer->fault)
		return;
	if (transfer->status / 100 == 2 && !transfer->is_judged)
		judge_body(transfer);
	if (transfer->cache_key.data)
		use_cache(transfer);
	if (transfer->status / 100 == 3)
		read_redirect(transfer);
	curl_off_t seconds = 0;
	curl_easy_getinfo(transfer->handle, CURLINFO_RETRY_AFTER, &seconds);
	transfer->retry_after_ms =
		MINIMUM(MAXIMUM(seconds, 0), INT32_MAX) * 1000;
}
