/* What follows from a finished transfer: a retry, a redirect or a record. */
#include <errno.h>

#include "core/clock.h"
#include "core/record/claim.h"
#include "core/utf8.h"
#include "fetch/download.h"
#include "fetch/run.h"
#include "fetch/source/coding.h"
#include "fetch/source/media.h"

enum {
	MOST_RETRIES = 3,
	FIRST_BACKOFF_MS = 500,
	/* Fewer, since a page may only look cut off. */
	MOST_RETRIES_OF_PART = 2,
};

void answer_fail(struct run *run, const struct request *request,
		 const char *format, ...)
{
	if (request->fallbacks) {
		discovery_try_next_guess(run, request);
		return;
	}
	struct buffer cause = {0};
	va_list arguments;
	va_start(arguments, format);
	buffer_vprintf(&cause, format, arguments);
	va_end(arguments);
	if (request->purpose == FOR_RESOURCE) {
		resource_fail(run, request, buffer_span(&cause), false);
		buffer_free(&cause);
		return;
	}
	if (request_has_moved(request))
		run_fail(run, "%s: redirected to %s: %s", request->requested,
			 request->url, buffer_string(&cause));
	else
		run_fail(run, "%s: %s", request->url, buffer_string(&cause));
	chain_flush(run, request);
	emit_failure(run, request, buffer_span(&cause));
	buffer_free(&cause);
}

void answer_give_up(struct run *run, struct transfer *transfer,
		    const char *cause)
{
	if (transfer->request->purpose == FOR_ROBOTS)
		admission_learn(run, transfer, cause);
	else
		answer_fail(run, transfer->request, "%s", cause);
}

static bool is_worth_retrying(const struct transfer *transfer)
{
	int status = transfer->status, retries = transfer->request->retries;
	if (transfer->was_sent && !request_is_repeatable(transfer->request))
		return false;
	if (!transfer->fault && status / 100 == 2)
		return retries < MOST_RETRIES_OF_PART;
	if (transfer->fault == FAULT_TIMEOUT)
		return !status && !retries;
	if (retries == MOST_RETRIES)
		return false;
	if (transfer->fault)
		return transfer->fault == FAULT_PASSING;
	return status == 408 || status == 429 || status == 500 ||
	       (status >= 502 && status <= 504) ||
	       (status >= 520 && status <= 524);
}

/* Returns whether the request has gone back to the queue. */
static bool retries(struct run *run, struct transfer *transfer)
{
	struct request *request = transfer->request;
	struct host *host = request->origin->host;
	int64_t asked = transfer->status >= 400 ? transfer->retry_after_ms : 0;
	int64_t when =
		run->now + MAXIMUM(asked, FIRST_BACKOFF_MS << request->retries);
	if (asked)
		turns_hold(&run->client.turns, &request->origin->turn, asked,
			   clock_unix_ms());
	if (asked > RUN_LONGEST_WAIT_MS) {
		host->closed_until = when;
		return false;
	}
	/* These speak of the whole server, not of one URL. */
	if (asked || transfer->status == 429 || transfer->status == 503)
		host->next_start = MAXIMUM(host->next_start, when);
	if (!is_worth_retrying(transfer))
		return false;
	request->retries++;
	queue_add_first(&run->queue, request, when);
	return true;
}

static const char *status_phrase(int status)
{
	static const struct {
		short status;
		char phrase[24];
	} phrases[] = {
		{400, " Bad Request"},
		{401, " Unauthorized"},
		{403, " Forbidden"},
		{404, " Not Found"},
		{410, " Gone"},
		{429, " Too Many Requests"},
		{500, " Internal Server Error"},
		{502, " Bad Gateway"},
		{503, " Service Unavailable"},
		{504, " Gateway Timeout"},
	};
	for (size_t i = 0; i < COUNT_OF(phrases); i++)
		if (phrases[i].status == status)
			return phrases[i].phrase;
	return "";
}

const char *answer_cause(struct transfer *transfer)
{
	struct buffer *cause = &transfer->cause;
	if (!transfer->fault)
		buffer_printf(cause, "HTTP %d%s", transfer->status,
			      status_phrase(transfer->status));
	if (transfer->retry_after_ms > RUN_LONGEST_WAIT_MS)
		buffer_printf(cause, ", with a Retry-After of %lld s",
			      (long long)transfer->retry_after_ms / 1000);
	return buffer_string(cause);
}

static struct capture capture_of(const struct transfer *transfer)
{
	const struct request *request = transfer->request;

	return (struct capture){
		.url = span_of(request->url),
		.requested = request_has_moved(request)
				     ? span_of(request->requested)
				     : NO_SPAN,
		.status = transfer->status,
		.content_type = transfer->labels.content_type,
		.last_modified = transfer->labels.last_modified,
		.visited = date_now(),
		.template_name = request->template_row
					 ? request->template_row->name
					 : NO_SPAN,
		.body = buffer_span(&transfer->body),
	};
}

static void take_file(struct run *run, const struct transfer *transfer)
{
	const struct request *request = transfer->request;
	const char *folder = run->settings->client.output_folder;
	struct capture capture = capture_of(transfer);
	/* The URL of a download service seldom has the name or ending. */
	bool keeps_ending = intake_is_to_save(run, request_url(request).path);
	struct url named = url_split(keeps_ending || !capture.requested.data
					     ? capture.url
					     : capture.requested);
	if (!download_publish(transfer->draft, folder, &named, &run->address))
		die("%s: %s", buffer_string(&run->address), strerror(errno));
	capture.path = buffer_span(&run->address);
	struct record *record = emit_begin(&run->emitter, request->fields);
	struct claim claim = claim_begin(record, BY_FILE);
	capture_describe(&capture, record);
	record_set_integer(record, "size", (int64_t)transfer->size);
	claim_end(record, claim);
	run->file_count++;
	emit_record(run, &run->emitter);
	sharing_answer(run, request);
}

static void refuse_type(struct run *run, const struct request *request,
			const struct capture *capture)
{
	span type = media_type(capture->content_type);
	bool is_listing = media_starts_as_listing(capture->body) ||
			  span_find_nocase(type, "rss") ||
			  span_find_nocase(type, "atom");
	if (request->depth && request->purpose == FOR_PAGE)
		return;
	if (!capture->body.size) {
		answer_fail(run, request, "the answer is empty (HTTP %d)",
			    capture->status);
		return;
	}
	if (!type.size)
		type = span_of("no type");
	answer_fail(run, request, "not %s (%.*s)%s",
		    request->purpose == FOR_LISTING ? "a feed or a sitemap"
		    : request->purpose == FOR_FILE  ? "the file, but a page"
						    : "a page",
		    SPAN_FORMAT(type),
		    is_listing ? "; --feed or --sitemap lists its links"
		    : request->purpose == FOR_PAGE && media_is_text(type) &&
				    !media_may_be_page(type)
			    ? "; --any takes it"
			    : "");
}

static struct parent parent_of(const struct transfer *transfer)
{
	return (struct parent){transfer->request, transfer->request->url,
			       transfer->from_private};
}

static void take_page(struct run *run, struct transfer *transfer,
		      struct capture *capture)
{
	const struct request *request = transfer->request;
	bool is_page = media_is_page(capture->content_type, capture->body);
	capture->is_text = !is_page && run->settings->client.takes_any &&
			   capture_may_be_text(capture);
	if (transfer->is_unwanted || !capture->body.size ||
	    !(is_page || capture->is_text)) {
		refuse_type(run, request, capture);
		return;
	}
	struct visit visit = visit_begin(run, transfer, capture);
	if (is_page && redirect_by_refresh(run, transfer, &visit))
		return;
	if (request->purpose == FOR_FILE && run->settings->mode != FETCH_CRAWL)
		refuse_type(run, request, capture);
	else if (!rendering_takes(run, transfer, &visit, capture))
		visit_take(run, &visit, capture);
}

static void take_listing(struct run *run, struct transfer *transfer,
			 const struct capture *capture)
{
	const struct request *request = transfer->request;
	struct parent parent = parent_of(transfer);
	if (entries_take(run, parent, capture->body, capture->content_type))
		return;
	if (request->depth || request->fallbacks ||
	    !media_is_page(capture->content_type, capture->body)) {
		refuse_type(run, request, capture);
		return;
	}
	struct visit visit = visit_begin(run, transfer, capture);
	if (redirect_by_refresh(run, transfer, &visit))
		return;
	if (run->settings->mode == FETCH_FEEDS) {
		discovery_find_feed(run, parent, visit.html);
	} else {
		struct url url = request_url(request);
		struct request *search =
			request_linked(&url, request, parent.is_private);
		search->purpose = FOR_SITEMAP_SEARCH;
		search->fields = span_duplicate(span_of(request->fields));
		queue_add(&run->queue, search, run->now);
	}
}

/* With no stated length, only the body itself can show that it is whole. */
static bool is_cut(const struct transfer *transfer, span body,
		   enum coding_result decoding)
{
	span type = transfer->labels.content_type;
	if (transfer->is_partial || !transfer->lacks_length ||
	    transfer->is_unwanted)
		return transfer->is_partial;
	if (decoding || body.data != buffer_span(&transfer->body).data)
		return decoding == CODING_CUT_OFF;
	if (media_is_json(type))
		return body.size && json_check(span_trim(utf8_skip_bom(body)));
	return media_is_page(type, body) && media_stops_in_mid_page(body);
}

/* Returns whether the request has gone back to the queue. */
static bool take_body(struct run *run, struct transfer *transfer)
{
	const struct request *request = transfer->request;
	struct capture capture = capture_of(transfer);
	enum coding_result result = CODING_DONE;
	if (!transfer->is_unwanted)
		result = coding_decode(&capture.body,
				       transfer->labels.content_encoding,
				       &run->decoded);
	capture.is_truncated = is_cut(transfer, capture.body, result);
	if (capture.is_truncated && retries(run, transfer))
		return true;
	recorder_add(&run->recorder, transfer, capture.is_truncated);
	if (!capture.is_truncated)
		client_store(&run->client, transfer);
	else if (result == CODING_CUT_OFF && request->purpose == FOR_PAGE)
		result = CODING_DONE;
	/* A sitemap.xml.gz may have been packed again on its way. */
	if (!result && request->purpose == FOR_LISTING)
		result = coding_decode(&capture.body, NO_SPAN, &run->unpacked);
	if (result)
		answer_fail(run, request, "%s", coding_fault(result));
	else if (request->purpose == FOR_LISTING)
		take_listing(run, transfer, &capture);
	else
		take_page(run, transfer, &capture);
	return false;
}

/* The same, for any answer but a body that is to be read. */
static bool take_other(struct run *run, struct transfer *transfer, int class)
{
	recorder_add(&run->recorder, transfer, false);
	bool is_resource = transfer->request->purpose == FOR_RESOURCE;
	/* The browser follows its own redirects, and reads errors too. */
	bool is_redirect =
		class == 3 && (is_resource || transfer->location.data);
	if (class != 2 && !is_redirect && retries(run, transfer))
		return true;
	if (is_resource && class)
		resource_take(run, transfer);
	else if (is_redirect)
		redirect_follow(run, transfer);
	else if (class == 2 && transfer->request->purpose == FOR_ROBOTS)
		admission_learn(run, transfer, NULL);
	else if (class == 2)
		take_file(run, transfer);
	else
		answer_give_up(run, transfer, answer_cause(transfer));
	return false;
}

void answer_take(struct run *run, struct transfer *transfer)
{
	struct request *request = transfer->request;
	run->pages_running -= request->purpose == FOR_PAGE;
	queue_note_end(&run->queue, request, run->now);
	int class = transfer->fault ? 0 : transfer->status / 100;
	bool has_body = class == 2 && request->purpose != FOR_ROBOTS &&
			request->purpose != FOR_RESOURCE && transfer->draft < 0;
	if (!(has_body ? take_body(run, transfer)
		       : take_other(run, transfer, class)) &&
	    !transfer->is_kept)
		run_end_request(run, request);
}
