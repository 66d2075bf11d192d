#include "fetch/net/seen.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/hash.h"
#include "core/record/reader.h"
#include "core/report.h"
#include "fetch/net/request.h"

uint64_t seen_key(const struct url *url)
{
	struct buffer clean = {0};
	url_add_clean(&clean, url);
	struct url parts = url_split(buffer_span(&clean));
	uint64_t key = hash_span(span_between(parts.host.data,
					      span_end(parts.whole))) +
		       parts.scheme.size;
	buffer_free(&clean);
	return key;
}

/* What a stopped run tore is simply fetched again. */
static void add_record(struct hashset *seen, span text, struct record *record,
		       struct buffer *storage)
{
	static const char *const names[] = {"url", "requested", "href"};
	if (record_parse(record, text))
		return;
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		struct url url;
		span link = record_text(record, names[i]);
		if (link.size && url_parse(&url, storage, link, NULL))
			hashset_add(seen, seen_key(&url));
	}
}

/* Returns what is wrong with the line, unless it is only torn; or NULL. */
static const char *add_line(struct hashset *seen, span line,
			    struct buffer *storage)
{
	struct url url;
	bool has_priority;
	const char *cause =
		request_read_line(line, &url, storage, &has_priority);
	if (url.whole.data)
		hashset_add(seen, seen_key(&url));
	bool is_torn =
		span_equal(line, span_head(span_of("http://"), line.size)) ||
		span_equal(line, span_head(span_of("https://"), line.size));
	return is_torn ? NULL : cause;
}

static void add_all(struct hashset *seen, struct reader *reader,
		    const char *path)
{
	struct batch batch = {0};
	struct record record = {0};
	struct buffer storage = {0};
	bool has_warned = false;
	while (reader_read(reader, &batch)) {
		vector_each(item, &batch.items) {
			span text = {batch.bytes.data + item->offset,
				     item->size};
			const char *cause = NULL;
			if (batch.kind == ITEM_RECORD)
				add_record(seen, text, &record, &storage);
			else
				cause = add_line(seen, text, &storage);
			if (cause && !has_warned)
				report_note("%s: line %zu: %s; --skip reads "
					    "records, or an address a line",
					    path, item->line, cause);
			has_warned = has_warned || cause;
		}
	}
	buffer_free(&storage);
	record_free(&record);
	batch_free(&batch);
}

void seen_add_file(struct hashset *seen, const char *path)
{
	struct stat status;
	int descriptor = open(path, O_RDONLY | O_CLOEXEC);
	if (descriptor < 0 && errno == ENOENT)
		return;
	if (descriptor < 0 || fstat(descriptor, &status))
		die("%s: %s", path, strerror(errno));
	if (S_ISDIR(status.st_mode))
		die("%s: %s", path, strerror(EISDIR));

	struct reader *reader =
		reader_attach(descriptor, path, PLAIN_ADDRESSES);
	add_all(seen, reader, path);
	reader_close(reader);
	close(descriptor);
}
