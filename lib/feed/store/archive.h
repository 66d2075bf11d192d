/*
 * The file of --archive: a record a line, only ever added to. Functions that
 * fail exit, and leave the file with the records that it had.
 */
#ifndef WASH_ARCHIVE_H
#define WASH_ARCHIVE_H

#include "core/record/record.h"
#include "feed/store/window.h"

#define ARCHIVE_IS_PLAIN                                                       \
	"an archive grows in place, so it cannot be compressed; use a plain file, and -o for a compressed copy"

/* Zero is ready for archive_lock. */
struct archive {
	struct window file;
	struct window aside; /* for archive_line, which may interrupt a scan */
	uint64_t size;       /* of the lines that have been written */
	uint64_t cursor;     /* of archive_next */
	uint64_t own_start;  /* the lines from here on are all this run's */
	uint64_t counted, lines_counted; /* by archive_line_number so far */
	struct buffer additions;
};

/*
 * Makes the file if need be, waits for its lock, and mends a torn last line.
 * Returns true if reading starts afresh: the first time, or if the file has
 * been replaced or cut since the last.
 */
bool archive_lock(struct archive *archive, const char *path);

/* Writes what was appended, so that it outlasts the process. */
void archive_unlock(struct archive *archive);
void archive_close(struct archive *archive);

/* Takes the next unread line that is not blank. Returns false at the end. */
bool archive_next(struct archive *archive, span *line, uint64_t *place);

/* The line at a place that archive_next or archive_append gave. */
span archive_line(struct archive *archive, uint64_t place);

/* For messages. The line that archive_line gave does not outlast it. */
size_t archive_line_number(struct archive *archive, uint64_t place);

/*
 * Reads just the few fields that a story is found and ranked by. Returns false
 * for a line that is no story, or needs more than that.
 */
bool archive_skim(span line, struct record *record);

/* Puts first the fields that lead a line. */
void archive_order_fields(struct record *record);

/* Returns the line's place. All the file's lines must have been read. */
uint64_t archive_append(struct archive *archive, const struct record *record);
void archive_sync(struct archive *archive);

#endif
