#include "core/record/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/charset/charset.h"
#include "core/limits.h"
#include "core/record/splitter.h"
#include "core/report.h"
#include "core/signature.h"
#include "core/utf8.h"

/* Small enough to stay in the cache, large enough to hide the system call. */
enum { READ_SIZE = 128 << 10 };

struct reader {
	int descriptor;
	bool owns_descriptor;
	const char *path;
	enum plain_form plain;
	bool kind_known, ended;
	bool discarding; /* the rest of an item that is too large */
	struct splitter splitter;
	struct buffer held;
	struct stream stream; /* used only for compressed input, and archives */
	bool is_compressed;
	bool takes_archives, has_archive;
};

static void add_place(struct buffer *out, const char *path, size_t line)
{
	if (path || !line)
		buffer_printf(out, line ? "%s: " : "%s",
			      path ? path : "standard input");
	if (line)
		buffer_printf(out, "line %zu", line);
}

static void report_at(const char *path, size_t line, const char *cause)
{
	struct buffer place = {0};
	add_place(&place, path, line);
	report_failure("%s: %s", buffer_string(&place), cause);
	buffer_free(&place);
}

struct reader *reader_attach(int descriptor, const char *path,
			     enum plain_form plain)
{
	struct reader *reader = xmalloc(sizeof *reader);
	*reader = (struct reader){.descriptor = descriptor,
				  .path = path,
				  .plain = plain,
				  .stream.descriptor = descriptor};
	return reader;
}

struct reader *reader_open(const char *path, enum plain_form plain)
{
	if (!path || !strcmp(path, "-"))
		return reader_attach(STDIN_FILENO, NULL, plain);
	int descriptor = open(path, O_RDONLY | O_CLOEXEC);
	if (descriptor < 0) {
		bool is_address = errno == ENOENT && strstr(path, "://");
		report_failure(
			"%s: %s", path,
			is_address
				? "a URL is not a file; pipe it in from wash-fetch"
				: strerror(errno));
		return NULL;
	}
	struct reader *reader = reader_attach(descriptor, path, plain);
	reader->owns_descriptor = true;
	return reader;
}

void reader_close(struct reader *reader)
{
	if (reader->owns_descriptor)
		close(reader->descriptor);
	buffer_free(&reader->held);
	stream_free(&reader->stream);
	free(reader);
}

void reader_take_archives(struct reader *reader)
{
	reader->takes_archives = true;
}

struct stream *reader_archive(struct reader *reader)
{
	return reader->has_archive ? &reader->stream : NULL;
}

void reader_answer_each_line(struct reader *reader)
{
	struct stat status;
	if (fstat(reader->descriptor, &status) || S_ISREG(status.st_mode))
		return;
	reader->splitter.by_line = true;
	if (reader->plain == PLAIN_PAGE_OR_TEXTS)
		reader->plain = PLAIN_TEXTS;
	else if (reader->plain == PLAIN_PAGE)
		reader->plain = PLAIN_REFUSED;
}

static atomic_bool met_torn_end;

bool reader_met_torn_end(void)
{
	return met_torn_end;
}

static void give_up(struct reader *reader, const char *cause)
{
	met_torn_end = true;
	report_at(reader->path, 0, cause);
	reader->ended = true;
	reader->held.size = 0;
}

/* Says why plain input cannot be read as this kind, or NULL. */
static const char *refusal(span bytes, span text, enum item_kind kind)
{
	if (signature_opens_warc(bytes))
		return "it is a WARC archive; pass it through wash-fetch first";
	if (signature_is_mhtml(bytes))
		return "it is MHTML; pass it through wash-fetch first";
	if (charset_has_utf16_bom(bytes))
		return kind == ITEM_PAGE ? NULL : UTF16_REFUSAL;
	if (charset_is_binary(bytes))
		return "it is binary, not text";
	if (kind != ITEM_PAGE && (span_starts_nocase(text, "<!doctype html") ||
				  span_starts_nocase(text, "<html")))
		return "it is a page; pass it through wash-select or wash-density first";
	if (kind == ITEM_RECORD && !span_find(text, span_of("\n{")))
		return "it does not hold records (a JSON object a line)";
	return NULL;
}

static enum item_kind plain_kind(enum plain_form plain, span text)
{
	switch (plain) {
	case PLAIN_REFUSED:
		return ITEM_RECORD;
	case PLAIN_PAGE:
		return ITEM_PAGE;
	case PLAIN_ADDRESSES:
		return ITEM_ADDRESS;
	case PLAIN_TEXTS:
		return ITEM_TEXT;
	default:
		return span_starts(text, "<") || charset_has_utf16_bom(text) ||
				       span_find_nocase(span_head(text, 1024),
							"<html")
			       ? ITEM_PAGE
			       : ITEM_TEXT;
	}
}

/* What came before damage is kept, but a page is whole or nothing. */
static void decompress_more(struct reader *reader)
{
	struct stream *stream = &reader->stream;
	span ahead = stream_peek(stream, 1);
	buffer_add(&reader->held, ahead);
	stream_skip(stream, ahead.size);
	if (ahead.size)
		return;
	reader->ended = true;
	if (stream->fault)
		give_up(reader, stream->fault);
}

static void read_more(struct reader *reader)
{
	if (reader->is_compressed) {
		decompress_more(reader);
		return;
	}
	ssize_t size =
		read(reader->descriptor,
		     buffer_reserve(&reader->held, READ_SIZE), READ_SIZE);
	if (size > 0)
		reader->held.size += (size_t)size;
	else if (!size)
		reader->ended = true;
	else if (errno == EAGAIN)
		poll(&(struct pollfd){reader->descriptor, POLLIN, 0}, 1, -1);
	else if (errno == EISDIR)
		give_up(reader,
			"it is a folder; wash-fetch reads the pages in one");
	else if (errno != EINTR)
		give_up(reader, strerror(errno));
}

/* Records under a comment or a code fence are no page, nor lines of text. */
static bool has_records_under_remark(span text)
{
	while (span_starts(text, "#") || span_starts(text, "//") ||
	       span_starts(text, "```")) {
		span_cut(&text, '\n');
		text = span_trim_start(text);
	}
	return span_starts(text, "{\"");
}

/* Settles what the input holds, once enough of it has come. */
static void settle_kind(struct reader *reader)
{
	span bytes = buffer_span(&reader->held);
	span text = span_trim(utf8_skip_bom(bytes));
	enum splitter_answer array = splitter_sees_array(text);
	bool by_line = reader->splitter.by_line;
	bool has_line = span_find_byte(bytes, '\n');
	bool is_unsure = (bytes.size < 8 && !has_line) ||
			 (array == ANSWER_NOT_YET && !(by_line && has_line));
	if (!text.size || (is_unsure && !reader->ended))
		return;
	if (!reader->is_compressed && signature_compression(bytes)) {
		stream_unread(&reader->stream, bytes);
		reader->is_compressed = true;
		reader->ended = false;
		reader->held.size = 0;
		read_more(reader);
		settle_kind(reader);
		return;
	}
	if (reader->takes_archives &&
	    (signature_opens_warc(bytes) || signature_is_mhtml(bytes))) {
		stream_unread(&reader->stream, bytes);
		reader->has_archive = reader->ended = true;
		return;
	}
	/* Each bad line gets its answer, so none refuses the whole input. */
	if (by_line && reader->plain == PLAIN_REFUSED) {
		reader->kind_known = true;
		return;
	}
	bool is_json = *text.data == '{' || array == ANSWER_YES ||
		       has_records_under_remark(text);
	enum item_kind kind =
		is_json ? ITEM_RECORD : plain_kind(reader->plain, text);
	const char *cause = signature_refusal(bytes);
	if (!cause && !is_json)
		cause = refusal(bytes, text, kind);
	if (cause)
		give_up(reader, cause);
	reader->splitter.kind = kind;
	reader->kind_known = !cause;
}

/* Gives the held bytes to the batch, and takes back those after `used`. */
static void hand_over(struct reader *reader, size_t used, struct batch *batch)
{
	struct buffer spare = batch->bytes;
	batch->bytes = reader->held;
	spare.size = 0;
	buffer_add(&spare, span_skip(buffer_span(&batch->bytes), used));
	reader->held = spare;
}

static void take_page(struct reader *reader, struct batch *batch)
{
	if (reader->held.size > PAGE_SIZE_LIMIT) {
		give_up(reader, "the page is larger than 64 MB");
	} else if (reader->ended && reader->held.size) {
		vector_push(&batch->items,
			    (struct batch_item){0, reader->held.size, 0});
		hand_over(reader, reader->held.size, batch);
	}
}

static void take_items(struct reader *reader, struct batch *batch)
{
	struct splitter *splitter = &reader->splitter;
	splitter_run(splitter, buffer_span(&reader->held), reader->ended,
		     batch);
	if (reader->discarding && batch->items.count) {
		reader->discarding = false;
		if (!splitter->by_line)
			memmove(batch->items.items, batch->items.items + 1,
				--batch->items.count *
					sizeof(struct batch_item));
	}
	size_t used = splitter->start;
	if (!reader->discarding &&
	    reader->held.size - used > RECORD_SIZE_LIMIT) {
		report_at(reader->path, splitter->first_line,
			  "the record is larger than 256 MB");
		reader->discarding = true;
	}
	/* One bad byte stays, so that the rest is an item, and no valid one. */
	if (reader->discarding && splitter->scanned > used) {
		used = splitter->scanned - 1;
		reader->held.data[used] = '\xFF';
	}
	if (used) {
		hand_over(reader, used, batch);
		splitter_forget(splitter, used);
	}
	if (reader->ended && splitter->in_array)
		give_up(reader, "the JSON array is not closed");
}

bool reader_read(struct reader *reader, struct batch *batch)
{
	batch->items.count = 0;
	if (reader->ended)
		return false;
	/* With nothing held, the batch's memory serves: it is already warm. */
	if (!reader->held.size && batch->bytes.capacity > reader->held.capacity)
		hand_over(reader, 0, batch);
	read_more(reader);
	if (!reader->kind_known)
		settle_kind(reader);
	batch->path = reader->path;
	batch->is_last = reader->ended;
	batch->kind = reader->splitter.kind;
	batch->kind_of_blank = plain_kind(reader->plain, NO_SPAN);
	/* Blank lines do not tell the kind, but their answers cannot wait. */
	if ((!reader->kind_known && !reader->splitter.by_line) ||
	    (reader->ended && !reader->held.size && !reader->splitter.in_array))
		return !reader->ended;
	if (batch->kind == ITEM_PAGE)
		take_page(reader, batch);
	else
		take_items(reader, batch);
	return batch->items.count || !reader->ended;
}

void batch_add_place(const struct batch *batch, size_t index,
		     struct buffer *out)
{
	add_place(out, batch->path, batch->items.items[index].line);
}

static const char *plain_record(struct batch *batch, enum item_kind kind,
				span text, struct record *record)
{
	record_clear(record);
	if (kind == ITEM_PAGE) {
		if (batch->path)
			record_lend_text(record, "path", span_of(batch->path));
		record_lend_text(
			record, "html",
			charset_decode_page(text, NO_SPAN, &batch->decoded));
	} else if (!utf8_is_valid(text)) {
		return "the line is not UTF-8";
	} else {
		record_lend_text(record, kind == ITEM_TEXT ? "text" : "url",
				 text);
	}
	return NULL;
}

bool batch_record(struct batch *batch, size_t index, struct record *record)
{
	const struct batch_item *item = &batch->items.items[index];
	span text = {batch->bytes.data + item->offset, item->size};
	enum item_kind kind = text.size ? batch->kind : batch->kind_of_blank;
	const char *fault = kind == ITEM_RECORD
				    ? record_parse(record, text)
				    : plain_record(batch, kind, text, record);
	if (fault) {
		report_at(batch->path, item->line, fault);
		if (batch->is_last && item == vector_last(&batch->items))
			met_torn_end = true;
		record_clear(record);
	}
	batch->fault = fault;
	return !fault;
}

void batch_free(struct batch *batch)
{
	vector_free(&batch->items);
	buffer_free(&batch->bytes);
	buffer_free(&batch->decoded);
}
