/* Files and their folders. On failure these return false and set errno. */
#ifndef WASH_FILE_H
#define WASH_FILE_H

#include "core/buffer.h"

bool file_write_all(int descriptor, span bytes);

/* Adds the file's bytes to `out`. Fails with EFBIG past `limit` bytes. */
bool file_read(const char *path, size_t limit, struct buffer *out);

/* The folder that holds the file, with its last slash; empty for this one. */
span file_folder(const char *path);

/* Makes the folder, and any above it, if they are missing. */
bool file_make_folders(span folder);

/* The rest of the path, after that folder. */
const char *file_name(const char *path);

/* Returns a descriptor for that folder, or -1. */
int file_open_folder(const char *path, int flags);

/* Adds `size` bytes from that place in the file to `out`. */
bool file_read_at(int descriptor, uint64_t offset, size_t size,
		  struct buffer *out);

/*
 * Adds to an empty buffer the terminated path that symbolic links lead to.
 * Unlike realpath(3), it follows a link to a file that is yet to be made.
 */
void file_follow_links(struct buffer *out, const char *path);

/* Makes a new or renamed file's name outlast a crash, where it can. */
void file_sync_folder(const char *path);

#endif
