/*
 * The file of --archive: a record a line, only ever added to. Functions that
 * fail exit, and leave the file with the records that it had.
 */
#ifndef WASH_ARCHIVE_H
#define WASH_ARCHIVE_H

#include "core/record/record.h"
#include "feed/store/window.h"

struct archive {
	struct window file;
	uint64_t size;   /* of the lines that are safely on disk */
	uint64_t cursor; /* of archive_next */
	uint64_t counted, lines_counted; /* by archive_line_number so far */
	struct buffer additions;
};

/* Makes the file if need be, waits for its lock, and mends a torn last line. */
void archive_open(struct archive *archive, const char *path);

/* Gives up the lock. */
void archive_close(struct archive *archive);

/*
 * Takes the next line that is not blank, and returns false at the end. After
 * archive_sync it goes on with the new lines.
 */
bool archive_next(struct archive *archive, span *line, uint64_t *place);

/* The line at a place that archive_next gave. */
span archive_line(struct archive *archive, uint64_t place);

/* For messages. Lines that were given before do not outlast it. */
size_t archive_line_number(struct archive *archive, uint64_t place);

/*
 * Reads just `url`, `first_seen` and `published`, which is enough to tell
 * stories apart and rank them. Returns false if that takes the whole line.
 */
bool archive_skim(span line, struct record *record);

/* Adds the record's line, with no line break. Gives the record `first_seen`. */
void archive_encode(struct buffer *out, struct record *record, span first_seen);

void archive_append(struct archive *archive, span line);
void archive_sync(struct archive *archive);

#endif
