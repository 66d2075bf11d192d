/* Asks a server only for what has changed since the cache stored it. */
#include <errno.h>
#include <inttypes.h>

#include "core/hash.h"
#include "fetch/net/transfer.h"
#include "fetch/source/http_head.h"

/* A page that was fetched with credentials is not the page without them. */
static span make_key(struct transfer *transfer)
{
	const struct request *request = transfer->request;
	const struct client *client = transfer->client;
	struct buffer text = {0};
	for (struct curl_slist *line = transfer->headers; line;
	     line = line->next)
		buffer_printf(&text, "%s\n", line->data);
	if (request->is_trusted) {
		vector_each(option, &client->settings->cookies)
			buffer_add_string(&text, *option);
		/* 0.1.0 went by a file's name, so its entries may be anyone's.
		 */
		if (client->cookies.has_file)
			buffer_printf(&text, "\n%.*s",
				      SPAN_FORMAT(buffer_span(
					      &client->cookies.given)));
	}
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

static bool lists(span head, const char *name, const char *item)
{
	for (span list; (list = http_head_next(&head, name)).data;)
		if (span_find_nocase(list, item))
			return true;
	return false;
}

/*
 * Of all that Vary can name, only cookies and the User-Agent are not in the
 * key. Cookies always count, since servers forget to name them. They change
 * often, and in the key each change would leave a file behind.
 */
static span make_variant(struct transfer *transfer, span head)
{
	uint64_t hash = cookies_hash(transfer->offered_cookies);
	if (lists(head, "Vary", "user-agent"))
		hash += hash_span(span_of(transfer->client->settings->agent));
	if (!hash)
		return NO_SPAN;
	struct buffer text = {0};
	buffer_printf(&text, "%08" PRIx64, hash >> 32);
	span variant = arena_take(&transfer->arena, &text);
	buffer_free(&text);
	return variant;
}

void transfer_ask_cache(struct transfer *transfer)
{
	const char *folder = transfer->client->settings->cache_folder;
	const struct request *request = transfer->request;
	struct cache_entry *cached = &transfer->cached;
	if (!folder || request->purpose == FOR_ROBOTS ||
	    request->purpose == FOR_FILE ||
	    strcmp(request_method(request), "GET") != 0)
		return;
	transfer->cache_key = make_key(transfer);
	*cached = cache_open(folder, transfer->cache_key, &transfer->arena);
	if (!span_equal(cached->variant, make_variant(transfer, cached->head)))
		cache_close(cached);
	transfer_add_header(transfer, "If-None-Match: ", cached->labels.etag);
	transfer_add_header(
		transfer, "If-Modified-Since: ", cached->labels.last_modified);
}

static void add_line(struct buffer *head, const char *name, span value)
{
	if (value.size)
		buffer_printf(head, "%s: %.*s\r\n", name, SPAN_FORMAT(value));
}

/* The stored head, with what the 304 says anew of the page's links. */
static void restore_head(struct transfer *transfer)
{
	const struct cache_labels *labels = &transfer->labels;
	struct buffer head = {0};
	span stored = transfer->cached.head;
	span_cut(&stored, '\n');
	buffer_add_string(&head, "HTTP/1.1 200 OK\r\n");
	static const char *const renewed[] = {"Link", "X-Robots-Tag"};
	for (size_t i = 0; i < COUNT_OF(renewed); i++) {
		span rest = buffer_span(&transfer->head);
		while (rest.data)
			add_line(&head, renewed[i],
				 http_head_next(&rest, renewed[i]));
	}
	buffer_add(&head, stored);
	if (!stored.size) {
		add_line(&head, "Content-Type", labels->content_type);
		add_line(&head, "Content-Encoding", labels->content_encoding);
		add_line(&head, "ETag", labels->etag);
		add_line(&head, "Last-Modified", labels->last_modified);
	}
	buffer_free(&transfer->head);
	transfer->head = head;
}

void transfer_use_cache(struct transfer *transfer)
{
	if (transfer->status != 304 || !transfer->cached.is_open ||
	    !cache_read_body(&transfer->cached, &transfer->body))
		return;
	transfer->status = 200;
	transfer->labels = transfer->cached.labels;
	transfer->is_cached = true;
	transfer->lacks_length = false;
	restore_head(transfer);
}

void client_store(struct client *client, struct transfer *transfer)
{
	const struct cache_labels *labels = &transfer->labels;
	span head = buffer_span(&transfer->head);
	if (!transfer->cache_key.data || transfer->status != 200 ||
	    transfer->is_cached || transfer->is_unwanted ||
	    (!labels->etag.size && !labels->last_modified.size) ||
	    lists(head, "Cache-Control", "no-store") ||
	    lists(head, "Vary", "*"))
		return;
	struct buffer public_head = {0};
	client_add_public_head(client, &public_head, head);
	struct cache_entry entry = {.labels = *labels,
				    .head = buffer_span(&public_head),
				    .variant = make_variant(transfer, head)};
	if (!cache_store(client->settings->cache_folder, transfer->cache_key,
			 &entry, buffer_span(&transfer->body)) &&
	    !client->cache_failed) {
		client->cache_failed = true;
		report_failure("%s: %s", client->settings->cache_folder,
			       strerror(errno));
	}
	buffer_free(&public_head);
}
