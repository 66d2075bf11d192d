#include "feed/store/archive.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/file.h"
#include "core/limits.h"
#include "core/report.h"
#include "core/utf8.h"
#include "feed/query/identity.h"

enum { STEP_BACK = 1 << 16 };

/* These lead each line, so that skimming need not read past them. */
static const char leaders[][12] = {"url", "first_seen", "published"};

static _Noreturn void fail(const struct archive *archive)
{
	die("%s: %s", archive->file.name, strerror(errno));
}

/* A file that was moved away while we waited is no longer the archive. */
static void lock(struct archive *archive)
{
	const char *path = archive->file.name;
	for (;;) {
		int descriptor = open(
			path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
		struct stat held, named;
		if (descriptor < 0 || flock(descriptor, LOCK_EX) ||
		    fstat(descriptor, &held))
			fail(archive);
		if (!S_ISREG(held.st_mode))
			die("%s: an archive must be a regular file", path);
		if (!stat(path, &named) && held.st_ino == named.st_ino) {
			archive->file.descriptor = descriptor;
			archive->size = (uint64_t)held.st_size;
			return;
		}
		close(descriptor);
	}
}

/* The bytes up to the next line break, or to the end of the file. */
static span read_line(struct archive *archive, uint64_t place)
{
	for (size_t wanted = 1, searched = 0;;) {
		span bytes = window_read(&archive->file, place, wanted);
		const char *end =
			span_find_byte(span_skip(bytes, searched), '\n');
		if (end)
			return span_between(bytes.data, end);
		if (bytes.size < wanted)
			return bytes;
		searched = bytes.size;
		wanted = bytes.size * 2;
	}
}

span archive_line(struct archive *archive, uint64_t place)
{
	return span_trim(utf8_skip_bom(read_line(archive, place)));
}

/* A mistyped name must not cost somebody's notes, or spoil a JSON array. */
static void refuse_other_files(struct archive *archive)
{
	span start =
		span_trim(utf8_skip_bom(window_read(&archive->file, 0, 8)));
	/* A crash can leave zeros where a write was under way. */
	if (!start.size || !*start.data)
		return;
	span line = span_cut(&start, '\n');
	span inside = span_trim(span_skip(line, 1));
	bool opens_record =
		inside.size ? strchr("\"}", *inside.data) != NULL : !start.data;
	if (*line.data != '{' || !opens_record)
		die("%s: not an archive, which holds a JSON object a line",
		    archive->file.name);
}

static uint64_t find_last_line(struct archive *archive)
{
	for (uint64_t end = archive->size; end;) {
		size_t size = MINIMUM(end, STEP_BACK);
		end -= size;
		span bytes =
			span_head(window_read(&archive->file, end, size), size);
		const char *found = memrchr(bytes.data, '\n', bytes.size);
		if (found)
			return end + (uint64_t)(found + 1 - bytes.data);
	}
	return 0;
}

/* A last line that lacks only its break, as editors leave it, is kept. */
static void mend(struct archive *archive)
{
	uint64_t start = find_last_line(archive);
	if (start == archive->size)
		return;
	struct record record = {0};
	if (!record_parse(&record, archive_line(archive, start))) {
		if (!file_write_all(archive->file.descriptor, span_of("\n")))
			fail(archive);
		archive->size++;
	} else {
		if (ftruncate(archive->file.descriptor, (off_t)start))
			fail(archive);
		archive->size = start;
	}
	record_free(&record);
	archive->file.bytes.size = 0;
}

void archive_open(struct archive *archive, const char *path)
{
	*archive = (struct archive){.file.name = path};
	lock(archive);
	refuse_other_files(archive);
	mend(archive);
}

void archive_close(struct archive *archive)
{
	close(archive->file.descriptor);
	buffer_free(&archive->file.bytes);
	buffer_free(&archive->additions);
}

bool archive_next(struct archive *archive, span *line, uint64_t *place)
{
	while (archive->cursor < archive->size) {
		*place = archive->cursor;
		span bytes = read_line(archive, *place);
		archive->cursor += bytes.size + 1;
		*line = span_trim(utf8_skip_bom(bytes));
		if (line->size)
			return true;
	}
	return false;
}

size_t archive_line_number(struct archive *archive, uint64_t place)
{
	if (place < archive->counted)
		archive->counted = archive->lines_counted = 0;
	for (; archive->counted < place; archive->lines_counted++)
		archive->counted +=
			read_line(archive, archive->counted).size + 1;
	return archive->lines_counted + 1;
}

/* Takes `"name":"text"` and the byte before it, if the text has no escapes. */
static bool skim_field(span *rest, const char *name, struct record *record)
{
	span field = span_skip(*rest, 2);
	span value = span_skip(field, strlen(name) + 2);
	if (!span_starts(field, name) ||
	    !span_starts(span_skip(field, strlen(name)), "\":\""))
		return false;
	const char *quote = span_find_byte(span_skip(value, 1), '"');
	if (!quote)
		return false;
	value = span_between(value.data, quote + 1);
	if (span_find_byte(value, '\\') || !utf8_is_valid(value))
		return false;
	record_append(record, span_of(name), value);
	*rest = span_between(quote + 1, span_end(*rest));
	return true;
}

bool archive_skim(span line, struct record *record)
{
	record_clear(record);
	if (!span_starts(line, "{") || !span_ends(line, "}") ||
	    !skim_field(&line, leaders[0], record) ||
	    !skim_field(&line, leaders[1], record))
		return false;
	/* Another program may have put the date anywhere. */
	return skim_field(&line, leaders[2], record) ||
	       !span_find(line, span_of("\"published\""));
}

void archive_encode(struct buffer *out, struct record *record, span first_seen)
{
	if (!record_has(record, "first_seen"))
		record_set_text(record, "first_seen", first_seen);
	struct field *fields = record->fields.items;
	size_t placed = 0;
	/* A line that does not start with its URL is never skimmed. */
	for (size_t i = identity_needs_more_than_url(record);
	     i < COUNT_OF(leaders); i++) {
		/* Of repeated names the last counts, so only it may lead. */
		span value = record_get(record, leaders[i]);
		if (!value.data)
			continue;
		record_remove(record, leaders[i]);
		memmove(fields + placed + 1, fields + placed,
			(record->fields.count++ - placed) * sizeof *fields);
		fields[placed++] = (struct field){span_of(leaders[i]), value};
	}
	record_write(record, out);
}

/* Takes back all that this run added, so that the next one tries it again. */
static _Noreturn void give_up(const struct archive *archive)
{
	int cause = errno;
	if (!ftruncate(archive->file.descriptor, (off_t)archive->size))
		errno = cause;
	fail(archive);
}

static void write_additions(struct archive *archive)
{
	if (!file_write_all(archive->file.descriptor,
			    buffer_span(&archive->additions)))
		give_up(archive);
	archive->additions.size = 0;
}

void archive_append(struct archive *archive, span line)
{
	buffer_add(&archive->additions, line);
	buffer_add_byte(&archive->additions, '\n');
	if (archive->additions.size >= MEGABYTE)
		write_additions(archive);
}

void archive_sync(struct archive *archive)
{
	write_additions(archive);
	off_t size = lseek(archive->file.descriptor, 0, SEEK_END);
	if (size < 0 || fdatasync(archive->file.descriptor))
		give_up(archive);
	if (!archive->size)
		file_sync_folder(archive->file.name);
	archive->size = (uint64_t)size;
}
