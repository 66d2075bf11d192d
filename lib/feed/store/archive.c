#include "feed/store/archive.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/file.h"
#include "core/limits.h"
#include "core/record/kind.h"
#include "core/report.h"
#include "core/signature.h"
#include "core/utf8.h"
#include "feed/store/versions.h"

enum { STEP_BACK = 1 << 16 };

/* These lead each line, so that skimming need not read past them. */
static const char leaders[][16] = {"url", "first_seen", "published",
				   VERSION_MARK};

static _Noreturn void fail(const struct archive *archive)
{
	die("%s: %s", archive->file.name, strerror(errno));
}

/*
 * A file that was moved away is no longer the archive. Returns whether another
 * had to be opened.
 */
static bool lock(struct archive *archive, bool is_open)
{
	const char *path = archive->file.name;
	int *descriptor = &archive->file.descriptor;
	for (;; is_open = false) {
		if (!is_open)
			*descriptor = open(
				path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC,
				0666);
		struct stat held, named;
		if (*descriptor < 0 || flock(*descriptor, LOCK_EX) ||
		    fstat(*descriptor, &held))
			fail(archive);
		if (!S_ISREG(held.st_mode))
			die("%s: an archive must be a regular file", path);
		if (!stat(path, &named) && held.st_ino == named.st_ino) {
			archive->size = (uint64_t)held.st_size;
			return !is_open;
		}
		close(*descriptor);
	}
}

/* Takes back what this run added, so that the next one tries it again. */
static _Noreturn void give_up(const struct archive *archive)
{
	int cause = errno;
	if (!ftruncate(archive->file.descriptor, (off_t)archive->own_start))
		errno = cause;
	fail(archive);
}

static void write_additions(struct archive *archive)
{
	if (!archive->additions.size)
		return;
	if (!file_write_all(archive->file.descriptor,
			    buffer_span(&archive->additions)))
		give_up(archive);
	archive->cursor = archive->size += archive->additions.size;
	archive->additions.size = 0;
}

/* The bytes up to the next line break, or to the end of the file. */
static span read_line(struct window *window, uint64_t place)
{
	for (size_t wanted = 1, searched = 0;;) {
		span bytes = window_read(window, place, wanted);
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
	if (place >= archive->size)
		write_additions(archive);
	return span_trim(utf8_skip_bom(read_line(&archive->aside, place)));
}

/* A mistyped name must not cost somebody's notes, or spoil a JSON array. */
static void refuse_other_files(struct archive *archive)
{
	span start =
		span_trim(utf8_skip_bom(window_read(&archive->file, 0, 8)));
	if (signature_compression(start))
		die("%s: " ARCHIVE_IS_PLAIN, archive->file.name);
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
	archive->file.bytes.size = archive->aside.bytes.size = 0;
}

bool archive_lock(struct archive *archive, const char *path)
{
	bool is_open = archive->file.name;
	archive->file.name = archive->aside.name = path;
	archive->file.bytes.size = archive->aside.bytes.size = 0;
	bool is_fresh =
		lock(archive, is_open) || archive->size < archive->cursor;
	archive->aside.descriptor = archive->file.descriptor;
	if (is_fresh) {
		archive->cursor = archive->counted = archive->lines_counted = 0;
		refuse_other_files(archive);
	} else if (archive->size == archive->cursor) {
		return false;
	}
	mend(archive);
	archive->own_start = archive->size;
	return is_fresh;
}

void archive_unlock(struct archive *archive)
{
	write_additions(archive);
	if (flock(archive->file.descriptor, LOCK_UN))
		fail(archive);
}

void archive_close(struct archive *archive)
{
	close(archive->file.descriptor);
	buffer_free(&archive->file.bytes);
	buffer_free(&archive->aside.bytes);
	buffer_free(&archive->additions);
}

bool archive_next(struct archive *archive, span *line, uint64_t *place)
{
	while (archive->cursor < archive->size) {
		*place = archive->cursor;
		span bytes = read_line(&archive->file, *place);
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
			read_line(&archive->aside, archive->counted).size + 1;
	return archive->lines_counted + 1;
}

/* Returns false if the field shows that the whole line must be read. */
static bool skim_field(struct record *record, enum field_id id,
		       const struct json_walk *member)
{
	switch (id) {
	case FIELD_requested:
	case FIELD_wash_version:
		return false;
	case FIELD_href:
		return !span_find_byte(member->value, '#');
	case FIELD_url:
	case FIELD_source:
		record_append(record, member->name, member->value);
		return !span_find_byte(member->value, '#');
	case FIELD_first_seen:
	case FIELD_published:
	case FIELD_date:
	case FIELD_title:
	case FIELD_link_text:
	case FIELD_language:
		record_append(record, member->name, member->value);
		return true;
	default:
		return true;
	}
}

/* A row's columns may do the same, so archive_order_fields asks further. */
static bool looks_like_page(enum field_id id, span value)
{
	return (id == FIELD_status || id == FIELD_confidence) &&
	       json_type(value) == JSON_NUMBER;
}

bool archive_skim(span line, struct record *record)
{
	record_clear(record);
	if (!span_starts(line, "{\"url\":\"http") || !span_ends(line, "}"))
		return false;
	bool is_page = false;
	struct json_walk walk = json_walk(line);
	while (json_next_start(&walk)) {
		enum field_id id = field_find(walk.name);
		/* The long fields come last. Another program may add a date. */
		if (id == FIELD_text && is_page &&
		    record_has(record, "title") &&
		    record_has(record, "published"))
			break;
		if (!json_take_value(&walk) || !skim_field(record, id, &walk))
			return false;
		if (looks_like_page(id, walk.value) &&
		    !record_has(record, "first_seen"))
			return false;
		is_page |= looks_like_page(id, walk.value);
	}
	return !walk.error && record_has(record, "first_seen") &&
	       (is_page || !record_has(record, "source")) &&
	       utf8_is_valid(span_between(
		       line.data,
		       span_end(vector_last(&record->fields)->value)));
}

static bool is_row(struct record *record)
{
	struct record_kind kind;
	record_kind(&kind, record);
	return kind.named[FIELD_source] &&
	       !(kind.writers & (BY_PAGE | BY_ARTICLE));
}

void archive_order_fields(struct record *record)
{
	struct field *fields = record->fields.items;
	bool is_page =
		record_has(record, "url") &&
		(looks_like_page(FIELD_status, record_get(record, "status")) ||
		 looks_like_page(FIELD_confidence,
				 record_get(record, "confidence")));
	/* With `first_seen` left at its end, it is never skimmed. */
	if (is_page && is_row(record))
		return;
	size_t placed = 0;
	/* At the start of a row, the mark would pass for a column. */
	for (size_t i = 0; i < COUNT_OF(leaders) - !is_page; i++) {
		/* Of repeated names the last counts, so only it may lead. */
		span value = record_get(record, leaders[i]);
		if (!value.data)
			continue;
		record_remove(record, leaders[i]);
		memmove(fields + placed + 1, fields + placed,
			(record->fields.count++ - placed) * sizeof *fields);
		fields[placed++] = (struct field){span_of(leaders[i]), value};
	}
}

uint64_t archive_append(struct archive *archive, const struct record *record)
{
	if (archive->additions.size >= MEGABYTE)
		write_additions(archive);
	uint64_t place = archive->size + archive->additions.size;
	record_write(record, &archive->additions);
	buffer_add_byte(&archive->additions, '\n');
	return place;
}

void archive_sync(struct archive *archive)
{
	write_additions(archive);
	if (fdatasync(archive->file.descriptor))
		give_up(archive);
	if (!archive->own_start)
		file_sync_folder(archive->file.name);
}
