#include "fetch/source/warc.h"

#include "core/limits.h"
#include "core/signature.h"
#include "core/utf8.h"
#include "fetch/source/coding.h"
#include "fetch/source/http_head.h"
#include "fetch/source/media.h"
#include "web/url/url.h"

#define MAGIC "WARC/"
#define TRAILER "\r\n\r\n"

enum {
	/* A larger record is held whole only if it is a page. */
	SMALL_RECORD_SIZE = 1 << 20,
	/* Enough to see the trailer and what follows it. */
	LOOKAHEAD = 16,
};

enum outcome { PASSED_OVER, FOUND_PAGE, FOUND_FAULT };

/* What a record's own header and its HTTP header say. */
struct entry {
	span warc_header, http_header;
	span content_type, payload;
	int status;
	bool holds_response;
	bool is_text; /* and wanted as such */
};

/* Some archivers keep the header that says "chunked" but not the chunks. */
static span join_chunks(span body, struct buffer *out, bool *is_cut)
{
	out->size = 0;
	for (span rest = body; rest.size;) {
		span line = span_cut(&rest, '\n');
		uint64_t size;
		if (!span_read_number(span_trim(span_cut(&line, ';')), 16,
				      &size))
			return out->size ? buffer_span(out) : body;
		if (!size)
			break;
		*is_cut |= size > rest.size;
		buffer_add(out, span_head(rest, size));
		rest = span_skip(rest, size);
		span_cut(&rest, '\n');
	}
	return buffer_span(out);
}

static bool is_truncated(const struct entry *entry)
{
	return http_head_first(entry->warc_header, "WARC-Truncated").data ||
	       http_head_first(entry->warc_header, "WARC-Segment-Number").data;
}

/* Not every crawler marks a page whose transfer broke off. */
static bool lacks_bytes(const struct entry *entry)
{
	span http = entry->http_header;
	uint64_t size;
	if (entry->status == 206)
		return !http_head_has_whole_range(http);
	return !http_head_first(http, "Transfer-Encoding").size &&
	       span_read_number(http_head_first(http, "Content-Length"), 10,
				&size) &&
	       entry->payload.size < size &&
	       !span_ends_nocase(span_trim(entry->payload), "</html>");
}

static void read_http_header(struct warc *warc, struct entry *entry)
{
	uint64_t status;
	do {
		span line = entry->http_header = http_head_find(entry->payload);
		if (!span_starts(span_next_word(&line), "HTTP/") ||
		    !span_read_number(span_head(span_next_word(&line), 3), 10,
				      &status))
			return;
		entry->payload =
			span_skip(entry->payload, entry->http_header.size);
	} while (status / 100 == 1);
	entry->http_header =
		http_head_unfold(entry->http_header, &warc->http_header);
	entry->status = (int)status;
	entry->holds_response =
		status / 100 == 2 &&
		(status != 206 || is_truncated(entry) ||
		 span_starts_nocase(
			 http_head_first(entry->http_header, "Content-Range"),
			 "bytes 0-"));
	entry->content_type = http_head_content_type(entry->http_header);
}

/* The record's bytes may stop short of its end. */
static struct entry read_entry(struct warc *warc, span record,
			       size_t header_size)
{
	struct entry entry = {
		.warc_header = http_head_unfold(span_head(record, header_size),
						&warc->own_header),
		.payload = span_skip(record, header_size)};
	span kind = http_head_first(entry.warc_header, "WARC-Type");
	/* A WET file holds the text of pages, as conversions. */
	bool is_conversion = span_is_nocase(kind, "conversion");
	if (span_is_nocase(kind, "response")) {
		read_http_header(warc, &entry);
	} else if (is_conversion || span_is_nocase(kind, "resource")) {
		entry.holds_response = true;
		entry.content_type =
			http_head_first(entry.warc_header, "Content-Type");
	}
	entry.is_text = (is_conversion || warc->takes_text) &&
			media_is_text(entry.content_type);
	return entry;
}

static bool may_hold_page(const struct entry *entry)
{
	return entry->holds_response &&
	       (entry->is_text || media_may_be_page(entry->content_type));
}

static enum outcome pass_over(struct warc *warc, const struct entry *entry)
{
	warc->unwanted_count += entry->holds_response;
	warc->unsuccessful_count += entry->status && !entry->holds_response;
	return PASSED_OVER;
}

static span target_url(struct warc *warc, span header)
{
	span target = http_head_first(header, "WARC-Target-URI");
	if (span_starts(target, "<") && span_ends(target, ">"))
		target = (span){target.data + 1, target.size - 2};
	struct url url;
	if (!url_parse(&url, &warc->address, target, NULL))
		return target;
	warc->url.size = 0;
	url_add_without_login(&warc->url, url);
	return buffer_span(&warc->url);
}

static enum outcome fail_page(struct warc *warc, span header, const char *cause)
{
	span url = target_url(warc, header);
	buffer_printf(&warc->fault, "record %zu (%.*s): %s", warc->record_count,
		      SPAN_FORMAT(url), cause);
	return FOUND_FAULT;
}

static enum outcome take_page(struct warc *warc, const struct entry *entry)
{
	span header = entry->warc_header, http = entry->http_header;
	span body = entry->payload;
	bool is_cut = is_truncated(entry) || lacks_bytes(entry);
	if (span_ends_nocase(http_head_first(http, "Transfer-Encoding"),
			     "chunked"))
		body = join_chunks(body, &warc->unchunked, &is_cut);

	span coding = http_head_first(http, "Content-Encoding");
	enum coding_result result =
		coding.size ? coding_decode(&body, coding, &warc->decoded)
			    : CODING_DONE;
	if (result == CODING_CUT_OFF && is_truncated(entry))
		result = CODING_DONE;
	if (body.size > PAGE_SIZE_LIMIT)
		result = CODING_TOO_LARGE;
	bool is_page = media_is_page(entry->content_type, body);
	if (result != CODING_DAMAGED && !is_page && !entry->is_text)
		return pass_over(warc, entry);
	if (result != CODING_DONE)
		return fail_page(warc, header, coding_fault(result));
	if (!body.size)
		return pass_over(warc, entry);

	warc->page = (struct capture){
		.url = target_url(warc, header),
		.status = entry->status,
		.content_type = entry->content_type,
		.last_modified = http_head_first(http, "Last-Modified"),
		.body = body,
		.is_truncated = is_cut,
		.is_text = !is_page,
	};
	warc->head = http;
	warc->id = http_head_first(header, "WARC-Record-ID");
	warc->position = stream_position(warc->stream);
	date_parse_iso(http_head_first(header, "WARC-Date"),
		       &warc->page.visited);
	/* Some sites answer for it with their front page. */
	return span_ends(warc->page.url, "/robots.txt") ? pass_over(warc, entry)
							: FOUND_PAGE;
}

/* One stretch of damage gives one message, however many steps it takes. */
static enum outcome lose_place(struct warc *warc, const char *cause)
{
	if (warc->lost)
		return PASSED_OVER;
	warc->lost = true;
	buffer_printf(&warc->fault, "record %zu: %s", warc->record_count,
		      cause);
	return FOUND_FAULT;
}

/* The search for the next record goes on `step` bytes into this one. */
static enum outcome reject_record(struct warc *warc, size_t step,
				  const char *cause)
{
	warc->record_size = step;
	return lose_place(warc,
			  warc->stream->fault ? warc->stream->fault : cause);
}

/* Where another record begins in a header that was cut off; else 0. */
static size_t find_restart(span header)
{
	size_t restart = 0, version_size = strlen(MAGIC "1.0");
	for (span rest = header; rest.size;) {
		span line = span_trim(span_cut(&rest, '\n'));
		span tail = span_skip(line, line.size - version_size);
		if (signature_is_warc(tail))
			restart = (size_t)(tail.data - header.data);
	}
	return restart;
}

/* Whether a record that ends at `end`, before these bytes, can be trusted. */
static bool ends_well(const struct stream *stream, uint64_t end, span after)
{
	span next = span_trim(span_head(after, LOOKAHEAD));
	if (signature_is_warc(next))
		return true;
	if (stream->corrupt && stream->member_offset < end)
		return false;
	return !next.size || span_starts(after, TRAILER);
}

static span peek_header(struct stream *stream)
{
	for (size_t wanted = 1;;) {
		span ahead = stream_peek(stream, wanted);
		span header = http_head_find(ahead);
		if (header.data || ahead.size < wanted ||
		    ahead.size >= HTTP_HEAD_SIZE_LIMIT)
			return header;
		wanted = ahead.size + 1;
	}
}

static enum outcome pass_large_record(struct warc *warc,
				      const struct entry *entry, uint64_t size)
{
	enum outcome outcome = pass_over(warc, entry);
	if (may_hold_page(entry) &&
	    (entry->is_text ||
	     media_is_page(entry->content_type, entry->payload)))
		outcome = fail_page(warc, entry->warc_header, MEDIA_TOO_LARGE);
	if (stream_skip(warc->stream, size) || outcome == FOUND_FAULT)
		return outcome;
	return lose_place(warc, "the archive is cut off");
}

/* Judges by the start of a large record. */
static bool is_worth_holding(const struct entry *entry, uint64_t size)
{
	span http = entry->http_header;
	return size <= PAGE_SIZE_LIMIT + SMALL_RECORD_SIZE &&
	       may_hold_page(entry) &&
	       (entry->is_text ||
		http_head_first(http, "Content-Encoding").size ||
		http_head_first(http, "Transfer-Encoding").size ||
		media_is_page(entry->content_type, entry->payload));
}

static enum outcome read_record(struct warc *warc)
{
	struct stream *stream = warc->stream;
	span header = peek_header(stream);
	size_t step = header.data ? find_restart(header)
				  : MINIMUM(stream_peek(stream, 1).size,
					    HTTP_HEAD_SIZE_LIMIT);
	if (step)
		return reject_record(warc, step, "the header is cut off");
	uint64_t size;
	span unfolded = http_head_unfold(header, &warc->own_header);
	if (!span_read_number(http_head_first(unfolded, "Content-Length"), 10,
			      &size))
		return reject_record(warc, header.size,
				     "no valid Content-Length");
	size += header.size;
	if (size > SMALL_RECORD_SIZE) {
		span start =
			span_head(stream_peek(stream, SMALL_RECORD_SIZE), size);
		struct entry entry = read_entry(warc, start, header.size);
		if (!is_worth_holding(&entry, size))
			return pass_large_record(warc, &entry, size);
	}

	span ahead = stream_peek(stream, size + LOOKAHEAD);
	if (ahead.size < size)
		return reject_record(warc, header.size,
				     "the archive is cut off");
	if (!ends_well(stream, stream->offset + size, span_skip(ahead, size)))
		return reject_record(
			warc, header.size,
			"it does not end where its Content-Length says");
	warc->lost = false;
	warc->record_size = size;
	struct entry entry =
		read_entry(warc, span_head(ahead, size), header.size);
	return may_hold_page(&entry) ? take_page(warc, &entry)
				     : pass_over(warc, &entry);
}

/* Skips toward the next record, and tells whether only space was skipped. */
static bool skip_gap(struct stream *stream, span ahead)
{
	span magic = span_of(MAGIC);
	size_t blank = ahead.size - utf8_skip_bom(ahead).size;
	while (blank < ahead.size &&
	       (ascii_is_space(ahead.data[blank]) || !ahead.data[blank]))
		blank++;
	const char *next = blank ? ahead.data + blank
				 : span_find(span_skip(ahead, 1), magic);
	stream_skip(stream, next ? (size_t)(next - ahead.data)
			    : ahead.size > magic.size ? ahead.size - magic.size
						      : ahead.size);
	return blank;
}

enum warc_step warc_next(struct warc *warc)
{
	struct stream *stream = warc->stream;
	enum outcome outcome = PASSED_OVER;
	warc->fault.size = 0;
	while (outcome == PASSED_OVER) {
		stream_skip(stream, warc->record_size);
		warc->record_size = 0;
		span ahead = stream_peek(stream, LOOKAHEAD);
		if (signature_is_warc(ahead)) {
			warc->record_count++;
			outcome = read_record(warc);
		} else if (ahead.size) {
			if (!skip_gap(stream, ahead))
				outcome = lose_place(warc,
						     "what follows it is not "
						     "a whole record");
		} else if (stream->fault && !warc->lost) {
			outcome = lose_place(warc, stream->fault);
		} else if (!stream_recover(stream)) {
			return WARC_END;
		}
	}
	return outcome == FOUND_PAGE ? WARC_PAGE : WARC_FAULT;
}

void warc_free(struct warc *warc)
{
	buffer_free(&warc->fault);
	buffer_free(&warc->own_header);
	buffer_free(&warc->http_header);
	buffer_free(&warc->address);
	buffer_free(&warc->url);
	buffer_free(&warc->unchunked);
	buffer_free(&warc->decoded);
}
