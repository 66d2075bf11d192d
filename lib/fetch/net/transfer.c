#include "fetch/net/transfer.h"

#include "core/clock.h"
#include "fetch/source/http_head.h"

enum { RECEIVE_SIZE = 128 << 10 };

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

void transfer_add_header(struct transfer *transfer, const char *name,
			 span value)
{
	if (!value.size)
		return;
	struct buffer line = {0};
	buffer_printf(&line, "%s%.*s", name, SPAN_FORMAT(value));
	transfer->headers =
		curl_slist_append(transfer->headers, buffer_string(&line));
	buffer_free(&line);
}

static void set_credentials(struct transfer *transfer)
{
	const struct client_settings *settings = transfer->client->settings;
	const struct request *request = transfer->request;
	if (!request->is_trusted)
		return;
	vector_each(line, &settings->headers)
		transfer_add_header(transfer, "", span_of(*line));
	if (request->login) {
		transfer->client->cookies.has_secrets = true;
		struct buffer part = {0};
		span login = span_of(request->login);
		url_add_decoded(&part, span_cut(&login, ':'));
		TRANSFER_SET(USERNAME, buffer_string(&part));
		part.size = 0;
		url_add_decoded(&part, login);
		TRANSFER_SET(PASSWORD, buffer_string(&part));
		buffer_free(&part);
	}
}

static void set_content(struct transfer *transfer)
{
	const struct request_content *content = transfer->request->content;
	for (span lines = content->headers; lines.size;)
		transfer_add_header(transfer, "",
				    span_trim(span_cut(&lines, '\n')));
	if (content->body.data) {
		TRANSFER_SET(POSTFIELDSIZE_LARGE,
			     (curl_off_t)content->body.size);
		TRANSFER_SET(POSTFIELDS, content->body.data);
		transfer_add_header(transfer, "", span_of("Expect:"));
	}
	TRANSFER_SET(CUSTOMREQUEST, content->method);
	if (!strcmp(content->method, "HEAD"))
		TRANSFER_SET(NOBODY, 1L);
	/* libcurl sends a request again if a used connection drops it. */
	if (!request_is_repeatable(transfer->request))
		TRANSFER_SET(FRESH_CONNECT, 1L);
}

static void set_cookies(struct transfer *transfer)
{
	struct cookies *cookies = &transfer->client->cookies;
	/* The browser has chosen its own, but the run keeps those that are set.
	 */
	if (transfer->request->purpose == FOR_RESOURCE) {
		TRANSFER_SET(COOKIEFILE, "");
		return;
	}
	span lines = cookies_for(cookies, transfer->request);
	if (lines.size)
		transfer->offered_cookies = arena_copy(&transfer->arena, lines);
	cookies_offer(cookies, transfer->request, lines, transfer->handle);
}

static void set_coding(struct transfer *transfer, span path)
{
	/*
	 * Pages are decoded afterwards, which is faster, and survives the false
	 * labels that libcurl refuses. Files must be decoded as they stream,
	 * but servers also put the label on what is meant to stay packed.
	 */
	bool is_file = transfer->request->purpose == FOR_FILE;
	TRANSFER_SET(ACCEPT_ENCODING, is_file ? "identity" : "gzip");
	TRANSFER_SET(HTTP_CONTENT_DECODING,
		     (long)(is_file && !transfer->request->has_false_coding &&
			    !span_ends_nocase(path, "gz")));
}

void transfer_prepare(struct transfer *transfer)
{
	const struct client_settings *settings = transfer->client->settings;
	const struct request *request = transfer->request;
	struct url url = request_url(request);
	if (!(transfer->handle = curl_easy_init()))
		die("out of memory");
	TRANSFER_SET(PRIVATE, transfer);
	TRANSFER_SET(URL, url.whole.data);
	TRANSFER_SET(PATH_AS_IS, 1L);
	TRANSFER_SET(PROTOCOLS_STR, "http,https");
	TRANSFER_SET(USERAGENT, settings->agent);
	TRANSFER_SET(SHARE, transfer->client->sessions);
	TRANSFER_SET(NOSIGNAL, 1L);
	TRANSFER_SET(QUICK_EXIT, 1L);
	TRANSFER_SET(BUFFERSIZE, (long)RECEIVE_SIZE);
	TRANSFER_SET(ERRORBUFFER, transfer->error);
	/* Only if asked for: each connection loads a folder's certificates. */
	TRANSFER_SET(CAPATH, settings->certificate_folder);
	if (settings->certificates)
		TRANSFER_SET(CAINFO, settings->certificates);
	if (!transfer_guard(transfer))
		return;
	transfer_set_receivers(transfer);
	set_coding(transfer, url.path);
	set_cookies(transfer);
	set_credentials(transfer);
	if (request->content)
		set_content(transfer);
	transfer_ask_cache(transfer);
	TRANSFER_SET(HTTPHEADER, transfer->headers);
}

static bool is_passing(CURLcode result)
{
	static const CURLcode passing[] = {
		CURLE_COULDNT_RESOLVE_HOST,
		CURLE_COULDNT_RESOLVE_PROXY,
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
		transfer_refuse(transfer);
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

/* A file that cannot be decoded from its first byte was never encoded. */
static bool finds_false_coding(struct transfer *transfer, CURLcode result)
{
	if (result != CURLE_BAD_CONTENT_ENCODING || transfer->size ||
	    transfer->request->has_false_coding)
		return false;
	transfer->request->has_false_coding = true;
	transfer_fail(transfer, FAULT_PASSING, "its Content-Encoding is false");
	return true;
}

/* Newer versions of libcurl would cut it to six hours. */
static int64_t retry_after_ms(span head, struct arena *arena)
{
	span value = http_head_first(head, "Retry-After");
	if (!value.size)
		return 0;
	const char *text = arena_copy(arena, value).data;
	int64_t date = curl_getdate(text, NULL);
	bool is_date = date >= 0 && strchr(text, ':');
	int64_t seconds = is_date ? date - clock_unix_ms() / 1000
				  : strtoll(text, NULL, 10);
	return MINIMUM(MAXIMUM(seconds, 0), INT32_MAX) * 1000;
}

void transfer_conclude(struct transfer *transfer, CURLcode result)
{
	transfer_read_head(transfer);
	span head = buffer_span(&transfer->head);
	transfer->sets_cookie = http_head_first(head, "Set-Cookie").size;
	if (transfer->sets_cookie)
		cookies_keep(&transfer->client->cookies, transfer->request,
			     transfer->offered_cookies, transfer->handle, head);
	if (result && !transfer->is_stopped &&
	    !finds_false_coding(transfer, result))
		explain(transfer, result);
	/* Only a page has a way to say that it is not whole. */
	enum request_purpose purpose = transfer->request->purpose;
	if (transfer->is_partial &&
	    (purpose == FOR_FILE || purpose == FOR_LISTING))
		transfer_fail(transfer, FAULT_PASSING,
			      "only a part of it came (HTTP 206)");
	if (transfer->fault)
		return;
	if (transfer->status / 100 == 3)
		transfer->location = arena_copy(
			&transfer->arena, http_head_first(head, "Location"));
	transfer->retry_after_ms = retry_after_ms(head, &transfer->arena);
}

void transfer_settle(struct transfer *transfer)
{
	transfer_finish_body(transfer);
	if (!transfer->fault && transfer->cache_key.data)
		transfer_use_cache(transfer);
}
