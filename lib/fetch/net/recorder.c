#include "fetch/net/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <uuid/uuid.h>

#include "core/file.h"
#include "core/limits.h"
#include "core/report.h"
#include "core/signature.h"
#include "core/stream.h"

#define CRLF "\r\n"

static _Noreturn void fail(const struct recorder *recorder)
{
	die("%s: %s", recorder->path, strerror(errno));
}

static void flush(struct recorder *recorder)
{
	if (!file_write_all(recorder->descriptor, buffer_span(&recorder->out)))
		fail(recorder);
	recorder->out.size = 0;
}

static void add_bytes(struct recorder *recorder, span bytes, bool is_last)
{
	compressor_add(&recorder->compressor, &recorder->out, bytes, is_last);
	if (recorder->out.size >= MEGABYTE)
		flush(recorder);
}

struct record_id {
	char text[UUID_STR_LEN];
};

/* `fields` are header lines. The block is `head`, then a body of that size. */
static struct record_id begin_record(struct recorder *recorder,
				     const char *type, span fields,
				     size_t body_size)
{
	struct record_id id;
	uuid_t uuid;
	uuid_generate_random(uuid);
	uuid_unparse_lower(uuid, id.text);
	char date[sizeof "2000-01-01T00:00:00Z"];
	time_t now = time(NULL);
	strftime(date, sizeof date, "%FT%TZ", gmtime_r(&now, &(struct tm){0}));

	struct buffer header = {0};
	buffer_printf(&header,
		      "WARC/1.1" CRLF "WARC-Type: %s" CRLF
		      "WARC-Record-ID: <urn:uuid:%s>" CRLF "WARC-Date: %s" CRLF
		      "%.*sContent-Length: %zu" CRLF CRLF,
		      type, id.text, date, SPAN_FORMAT(fields),
		      recorder->head.size + body_size);
	buffer_add(&header, buffer_span(&recorder->head));
	recorder->head.size = 0;
	add_bytes(recorder, buffer_span(&header), false);
	buffer_free(&header);
	return id;
}

static void end_record(struct recorder *recorder)
{
	add_bytes(recorder, span_of(CRLF CRLF), true);
}

static void refuse_other_file(const char *path)
{
	struct stream stream = {.descriptor = open(path, O_RDONLY | O_CLOEXEC)};
	if (!signature_is_warc(stream_peek(&stream, sizeof "WARC/1.1")))
		die("%s: it is there already, and is no WARC archive to add to",
		    path);
	close(stream.descriptor);
	stream_free(&stream);
}

void recorder_open(struct recorder *recorder, const char *path)
{
	struct stat status;
	*recorder = (struct recorder){
		path,
		open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)};
	if (recorder->descriptor < 0 || fstat(recorder->descriptor, &status))
		fail(recorder);
	if (S_ISREG(status.st_mode) && status.st_size)
		refuse_other_file(path);
	recorder->compressor = compressor_for_file(path);
	buffer_add_string(&recorder->head, "software: wash/" WASH_VERSION CRLF
					   "format: WARC File Format 1.1" CRLF);
	flock(recorder->descriptor, LOCK_EX);
	begin_record(recorder, "warcinfo",
		     span_of("Content-Type: application/warc-fields" CRLF), 0);
	end_record(recorder);
	flush(recorder);
	flock(recorder->descriptor, LOCK_UN);
}

/* Readers expect HTTP/1, and a body that is whole and in no chunks. */
static void add_response_head(struct buffer *out,
			      const struct transfer *transfer, size_t size)
{
	struct buffer kept = {0};
	span head = buffer_span(&transfer->head);
	span phrase = span_cut(&head, '\n');
	span_next_word(&phrase);
	span_next_word(&phrase);
	buffer_printf(out, "HTTP/1.1 %d %.*s" CRLF, transfer->status,
		      SPAN_FORMAT(span_trim(phrase)));
	client_add_public_head(transfer->client, &kept, head);
	for (span rest = buffer_span(&kept); rest.size;) {
		span line = span_cut(&rest, '\n');
		/* A file was decoded on its way to the disk. */
		if (transfer->request->purpose != FOR_FILE ||
		    !span_starts_nocase(line, "Content-Encoding:"))
			buffer_printf(out, "%.*s\n", SPAN_FORMAT(line));
	}
	buffer_printf(out, "Content-Length: %zu" CRLF CRLF, size);
	buffer_free(&kept);
}

static void add_saved_file(struct recorder *recorder, int draft, size_t size)
{
	struct buffer part = {0};
	for (size_t done = 0; done < size; done += part.size) {
		part.size = 0;
		if (!file_read_at(draft, done, MINIMUM(size - done, MEGABYTE),
				  &part))
			fail(recorder);
		add_bytes(recorder, buffer_span(&part), false);
	}
	buffer_free(&part);
}

static struct record_id add_response(struct recorder *recorder,
				     const struct transfer *transfer,
				     bool is_cut)
{
	bool is_file = transfer->draft >= 0;
	size_t size = is_file ? transfer->size : transfer->body.size;
	struct buffer fields = {0};
	buffer_printf(&fields,
		      "WARC-Target-URI: %s" CRLF
		      "Content-Type: application/http;msgtype=response" CRLF,
		      transfer->request->url);
	if (is_cut ||
	    (transfer->is_stopped && size != transfer->announced_size))
		buffer_printf(&fields, "WARC-Truncated: %s" CRLF,
			      is_cut ? "disconnect" : "length");
	add_response_head(&recorder->head, transfer, size);
	struct record_id id =
		begin_record(recorder, "response", buffer_span(&fields), size);
	if (is_file)
		add_saved_file(recorder, transfer->draft, size);
	else
		add_bytes(recorder, buffer_span(&transfer->body), false);
	end_record(recorder);
	buffer_free(&fields);
	return id;
}

/* Written afresh from what is public, so that no secret can slip in. */
static void add_request(struct recorder *recorder,
			const struct transfer *transfer,
			struct record_id answer)
{
	const struct request *request = transfer->request;
	struct url url = request_url(request);
	buffer_printf(&recorder->head,
		      "%s %s HTTP/1.1" CRLF "Host: %.*s" CRLF
		      "User-Agent: %s" CRLF CRLF,
		      request_method(request), url.path.data,
		      SPAN_FORMAT(span_between(url.host.data, url.path.data)),
		      transfer->client->settings->agent);
	struct buffer fields = {0};
	buffer_printf(&fields,
		      "WARC-Target-URI: %s" CRLF
		      "WARC-Concurrent-To: <urn:uuid:%s>" CRLF
		      "Content-Type: application/http;msgtype=request" CRLF,
		      request->url, answer.text);
	begin_record(recorder, "request", buffer_span(&fields), 0);
	end_record(recorder);
	buffer_free(&fields);
}

void recorder_add(struct recorder *recorder, const struct transfer *transfer,
		  bool is_cut)
{
	if (!recorder->path || transfer->fault)
		return;
	/* The commands of a pipeline may share one archive. */
	flock(recorder->descriptor, LOCK_EX);
	add_request(recorder, transfer,
		    add_response(recorder, transfer, is_cut));
	flush(recorder);
	flock(recorder->descriptor, LOCK_UN);
}

void recorder_close(struct recorder *recorder)
{
	if (recorder->path && close(recorder->descriptor))
		fail(recorder);
	compressor_free(&recorder->compressor);
	buffer_free(&recorder->head);
	buffer_free(&recorder->out);
}
