/* Receives an answer: its head, then its body into memory or a file. */
#include <errno.h>
#include <unistd.h>

#include "core/draft.h"
#include "core/file.h"
#include "core/limits.h"
#include "fetch/net/robots.h"
#include "fetch/net/transfer.h"
#include "fetch/source/coding.h"
#include "fetch/source/http_head.h"
#include "fetch/source/media.h"

enum {
	HEAD_SIZE_LIMIT = 300 << 10,
	/* Reading a short error page keeps the connection for the next request.
	 */
	ERROR_BODY_LIMIT = 64 << 10,
	/* A saved file gets its time anew for each of these. */
	RENEWAL_SIZE = 256 << 10,
	/* A body below this size never leaves memory. */
	SMALL_BODY_SIZE = 128 << 10,
};

/* What all unfinished bodies may hold together. */
#define MEMORY_BUDGET (48 * MEGABYTE)
#define DISK_BUDGET (2048 * MEGABYTE)

static size_t receive_header(char *data, size_t one, size_t size, void *context)
{
	struct transfer *transfer = context;
	struct buffer *head = &transfer->head;
	span line = {data, size}, text = span_trim(line);
	(void)one;
	/* An interim answer is followed by another, and the last by trailers.
	 */
	if (!transfer->status && span_starts(line, "HTTP/")) {
		head->size = 0;
		transfer->has_head = false;
	}
	transfer->has_head |= !text.size;
	if (transfer->has_head)
		return size;
	/* A line that starts with a space continues the one before. */
	if (text.data != data && head->size) {
		head->size -= strlen("\r\n");
		buffer_add_byte(head, ' ');
	}
	buffer_add(head, text);
	buffer_add_string(head, "\r\n");
	if (head->size <= HEAD_SIZE_LIMIT)
		return size;
	transfer_fail(transfer, FAULT_LASTING, "its headers are too long");
	return CURL_WRITEFUNC_ERROR;
}

void transfer_read_head(struct transfer *transfer)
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
	span head = buffer_span(&transfer->head);
	struct arena *arena = &transfer->arena;
	transfer->labels = (struct cache_labels){
		arena_copy(arena, http_head_content_type(head)),
		arena_copy(arena, http_head_first(head, "Content-Encoding")),
		arena_copy(arena, http_head_first(head, "ETag")),
		arena_copy(arena, http_head_first(head, "Last-Modified")),
	};
	transfer->is_partial =
		status == 206 && !http_head_has_whole_range(head);
	transfer->lacks_length =
		size < 0 && span_starts(head, "HTTP/1") &&
		!http_head_first(head, "Transfer-Encoding").size;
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

/* A login form, or a page about the file, often sits at a file's URL. */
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
	if (transfer->request->has_false_coding &&
	    span_starts(body, GZIP_MAGIC) &&
	    span_find_nocase(labels->content_encoding, "gzip")) {
		transfer_fail(transfer, FAULT_LASTING, "%s",
			      coding_fault(CODING_DAMAGED));
		return false;
	}
	if (transfer->request->purpose == FOR_FILE &&
	    !is_page_in_place_of_file(transfer)) {
		transfer->draft = draft_open(
			transfer->client->settings->output_folder, 0666);
		return write_draft(transfer, body);
	}
	transfer->is_unwanted =
		transfer->request->purpose == FOR_PAGE &&
		!(transfer->client->settings->takes_any &&
		  media_is_text(labels->content_type)) &&
		(labels->content_encoding.size
			 ? !media_may_be_page(labels->content_type)
			 : !media_is_page(labels->content_type, body));
	return !transfer->is_unwanted;
}

static size_t *total_of(const struct transfer *transfer)
{
	struct client *client = transfer->client;
	return transfer->overflow >= 0 ? &client->bytes_on_disk
				       : &client->bytes_in_memory;
}

static bool move_to_disk(struct transfer *transfer)
{
	int file = draft_open(draft_temporary_folder(), 0600);
	if (file < 0)
		return false;
	*total_of(transfer) -= transfer->counted_size;
	transfer->overflow = file;
	*total_of(transfer) += transfer->counted_size;
	bool is_written = file_write_all(file, buffer_span(&transfer->body));
	buffer_free(&transfer->body);
	return is_written;
}

/*
 * Bodies that are large at the same time wait on disk. Pausing them would stop
 * their clocks, and stalled ones would then time out one after another.
 */
static bool hold(struct transfer *transfer, span bytes)
{
	const struct client *client = transfer->client;
	bool has_room = true;
	if (transfer->overflow < 0 && transfer->body.size > SMALL_BODY_SIZE &&
	    client->bytes_in_memory - transfer->counted_size + bytes.size >
		    MEMORY_BUDGET)
		has_room = move_to_disk(transfer);
	*total_of(transfer) += bytes.size;
	transfer->counted_size += bytes.size;
	if (transfer->overflow < 0)
		buffer_add(&transfer->body, bytes);
	else
		has_room = has_room && client->bytes_on_disk <= DISK_BUDGET &&
			   file_write_all(transfer->overflow, bytes);
	if (!has_room)
		transfer_fail(transfer, FAULT_PASSING,
			      "no room in %s for so many large answers at once",
			      draft_temporary_folder());
	return has_room;
}

/* Returns whether to read on. */
static bool take_body(struct transfer *transfer, span bytes)
{
	transfer->size += bytes.size;
	if (transfer->status / 100 != 2)
		return hold(transfer, bytes) &&
		       transfer->size < ERROR_BODY_LIMIT;
	if (transfer->draft >= 0)
		return write_draft(transfer, bytes);
	if (transfer->is_judged &&
	    exceeds(transfer, PAGE_SIZE_LIMIT / MEGABYTE)) {
		transfer_fail(transfer, FAULT_LASTING, MEDIA_TOO_LARGE);
		return false;
	}
	if (!hold(transfer, bytes))
		return false;
	if (transfer->request->purpose == FOR_ROBOTS)
		return transfer->size <= ROBOTS_SIZE_LIMIT;
	bool can_judge = transfer->size >= MEDIA_SNIFF_SIZE ||
			 !media_may_be_page(transfer->labels.content_type);
	return transfer->is_judged || !can_judge || judge_body(transfer);
}

static size_t receive(char *data, size_t one, size_t size, void *context)
{
	struct transfer *transfer = context;
	(void)one;
	transfer_read_head(transfer);
	transfer->is_stopped = !take_body(transfer, (span){data, size});
	return transfer->is_stopped ? CURL_WRITEFUNC_ERROR : size;
}

void transfer_set_receivers(struct transfer *transfer)
{
	TRANSFER_SET(HEADERFUNCTION, receive_header);
	TRANSFER_SET(HEADERDATA, transfer);
	TRANSFER_SET(WRITEFUNCTION, receive);
	TRANSFER_SET(WRITEDATA, transfer);
}

void transfer_finish_body(struct transfer *transfer)
{
	*total_of(transfer) -= transfer->counted_size;
	if (transfer->fault)
		return;
	if (transfer->overflow >= 0 &&
	    !file_read_at(transfer->overflow, 0, transfer->counted_size,
			  &transfer->body))
		die("%s: %s", draft_temporary_folder(), strerror(errno));
	if (transfer->status / 100 == 2 && !transfer->is_judged)
		judge_body(transfer);
}
