/* Reads one file: a saved page, an archive, MHTML or a listing. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "core/charset/charset.h"
#include "core/clock.h"
#include "core/limits.h"
#include "core/saved_page.h"
#include "core/signature.h"
#include "core/utf8.h"
#include "fetch/directives.h"
#include "fetch/run.h"
#include "fetch/source/media.h"
#include "fetch/source/mhtml.h"
#include "fetch/source/warc.h"

#define LIST_HINT                                                              \
	"a list of URLs or records goes to standard input: wash-fetch < FILE"

struct file {
	struct run *run;
	struct emitter *emitter;
	const char *path; /* NULL for standard input */
	bool is_named; /* as an argument, or by an ending that promises pages */
	struct stream *stream;
	struct record place; /* for the `warc` field */
};

bool local_must_stop(struct run *run)
{
	if (clock_steady_ms() >= run->deadline)
		run->hit_deadline = true;
	return run->hit_deadline || run->hit_page_limit;
}

static const char *name_of(const char *path)
{
	return path ? path : "standard input";
}

static void fail(struct run *run, const char *path, const char *cause)
{
	run_fail(run, "%s: %s", name_of(path), cause);
}

bool local_names_archive(const char *path)
{
	return media_has_ending(span_of(path), "warc wet");
}

static void set_place_in_archive(struct record *record, struct file *file,
				 const struct warc *warc)
{
	struct record *place = &file->place;
	record_clear(place);
	if (warc->id.size)
		record_set_text(place, "id", warc->id);
	if (file->path)
		record_set_text(place, "file", span_of(file->path));
	if (warc->position >= 0)
		record_set_integer(place, "offset", warc->position);
	record->scratch.size = 0;
	record_write(place, &record->scratch);
	record_set(record, "warc", buffer_span(&record->scratch));
}

/* `warc` is the archive that the page is from, or NULL. */
static void write_page(struct file *file, struct capture *capture,
		       const struct warc *warc)
{
	const struct fetch_settings *settings = file->run->settings;
	const struct template_row *row = templates_match(
		&settings->templates,
		capture->url.data ? capture->url : capture->path);
	if (!emit_claim_page(file->run))
		return;
	struct record *record = emit_begin(file->emitter, NULL);
	capture->template_name = row ? row->name : NO_SPAN;
	span text = capture->is_text
			    ? NO_SPAN
			    : charset_decode_page(capture->body,
						  capture->content_type,
						  &file->emitter->text);
	if (!capture->url.size)
		capture->url = saved_page_url(text);
	capture_describe(capture, record);
	if (warc) {
		restrictions_set_field(
			record, directives_head_restrictions(
					warc->head, settings->robots_names));
		set_place_in_archive(record, file, warc);
	}
	if (capture->is_text)
		capture_lend_text(capture, record, &file->emitter->text);
	else
		record_lend_text(record, "html", text);
	emit_record(file->run, file->emitter);
	emit_progress(file->run);
}

static bool is_skipped(const struct run *run, span address,
		       struct buffer *storage)
{
	struct url url;
	return run->skipped.count && url_parse(&url, storage, address, NULL) &&
	       hashset_has(&run->skipped, seen_key(&url));
}

/* No failure by itself: crawlers leave archives of their logs beside the rest.
 */
static void explain_no_page(struct file *file, const struct warc *warc)
{
	size_t response_count = warc->unsuccessful_count + warc->unwanted_count;
	file->run->has_barren_input = true;
	if (!warc->record_count)
		report_note("%s: it is empty", name_of(file->path));
	else
		report_note(
			"%s: it has no page (errors and redirects: %zu; other "
			"kinds of file: %zu; records that are no response: %zu)",
			name_of(file->path), warc->unsuccessful_count,
			warc->unwanted_count,
			warc->record_count - response_count);
}

static void read_archive(struct file *file)
{
	struct warc warc = {file->stream,
			    file->run->settings->client.takes_any};
	struct buffer storage = {0};
	bool may_pause = lseek(file->stream->descriptor, 0, SEEK_CUR) < 0;
	bool has_given = false;
	enum warc_step step;
	while (!local_must_stop(file->run) && (step = warc_next(&warc))) {
		has_given = true;
		if (step == WARC_FAULT)
			fail(file->run, file->path, buffer_string(&warc.fault));
		else if (!is_skipped(file->run, warc.page.url, &storage))
			write_page(file, &warc.page, &warc);
		if (may_pause)
			emit_flush(file->run, file->emitter);
	}
	if (!has_given && !local_must_stop(file->run))
		explain_no_page(file, &warc);
	record_free(&file->place);
	buffer_free(&storage);
	warc_free(&warc);
}

/* Absent, with a message, if the file is damaged or too large. */
static span read_whole(struct file *file)
{
	span bytes = stream_peek(file->stream, PAGE_SIZE_LIMIT + 1);
	const char *cause = bytes.size > PAGE_SIZE_LIMIT ? MEDIA_TOO_LARGE
							 : file->stream->fault;
	if (cause)
		fail(file->run, file->path, cause);
	return cause ? NO_SPAN : bytes;
}

/* Why a file that was named is no page, or NULL. */
static const char *objection(const char *path, span start)
{
	span text =
		span_trim(utf8_skip_bom(span_head(start, MEDIA_SNIFF_SIZE)));
	if (media_starts_as_page(start))
		return NULL;
	const char *refusal = signature_refusal(start);
	if (refusal)
		return refusal;
	if (media_starts_as_listing(start))
		return "not a page; --feed or --sitemap lists its links";
	if (!media_is_page(span_of("text/html"), start))
		return "neither a page nor a WARC archive";
	if (media_names_page(span_of(path)) && span_find_byte(start, '<'))
		return NULL;
	if (span_starts(text, "{") || span_starts(text, "[{") ||
	    span_starts_http(text) ||
	    (!span_find_byte(start, '<') && span_find(start, span_of("://"))))
		return "not a page; " LIST_HINT;
	return span_find_byte(start, '<') || media_names_page(span_of(path))
		       ? NULL
		       : "neither a page nor a WARC archive";
}

static void read_page(struct file *file, span start)
{
	const char *cause = objection(file->path, start);
	if (cause && file->is_named)
		fail(file->run, file->path, cause);
	if (cause || !(file->is_named || media_starts_as_page(start) ||
		       media_names_page(span_of(file->path))))
		return;
	struct capture capture = {.path = span_of(file->path),
				  .content_type = span_of("text/html"),
				  .body = read_whole(file)};
	if (capture.body.size)
		write_page(file, &capture, NULL);
}

static void read_listing(struct file *file, span start)
{
	if (!file->is_named && !media_starts_as_listing(start) &&
	    !span_find(start, span_of("jsonfeed")))
		return;
	struct run *run = file->run;
	struct parent parent = {.source = file->path};
	span bytes = read_whole(file);
	if (!bytes.data || entries_take(run, parent, bytes, NO_SPAN) ||
	    !file->is_named)
		return;
	if (run->settings->mode == FETCH_FEEDS && media_starts_as_page(bytes))
		discovery_find_feed(run, parent,
				    charset_decode_page(bytes, NO_SPAN,
							&file->emitter->text));
	else if (span_starts_nocase(utf8_skip_bom(bytes), "http"))
		fail(run, file->path, "not a feed; " LIST_HINT);
	else
		fail(run, file->path, "not a feed or a sitemap");
}

static void read_mhtml(struct file *file)
{
	struct arena arena = {0};
	struct capture capture = {.path = span_of(file->path)};
	span bytes = read_whole(file);
	const char *cause =
		bytes.data ? mhtml_read(&capture, bytes, &arena) : NULL;
	if (cause)
		fail(file->run, file->path, cause);
	else if (bytes.data)
		write_page(file, &capture, NULL);
	arena_free(&arena);
}

static void read_stream(struct file *file)
{
	span start = stream_peek(file->stream, MEDIA_SNIFF_SIZE);
	const char *fault = file->stream->fault;
	if (run_wants_listings(file->run))
		read_listing(file, start);
	else if (signature_opens_warc(start) ||
		 ((fault || !start.size) && local_names_archive(file->path)))
		read_archive(file);
	else if (fault)
		fail(file->run, file->path, fault);
	else if (file->is_named && signature_is_mhtml(start))
		read_mhtml(file);
	else if (start.size)
		read_page(file, start);
	emit_flush(file->run, file->emitter);
}

void local_read_input(struct run *run, struct stream *stream)
{
	read_stream(&(struct file){run, &run->emitter, NULL, true, stream});
}

void local_read_file(struct run *run, struct emitter *emitter, const char *path,
		     bool is_named)
{
	struct stream stream = {.descriptor = open(path, O_RDONLY | O_CLOEXEC)};
	if (stream.descriptor < 0) {
		fail(run, path, strerror(errno));
		return;
	}
	read_stream(&(struct file){run, emitter, path, is_named, &stream});
	stream_free(&stream);
	close(stream.descriptor);
}
