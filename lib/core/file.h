/* Whole reads and writes. On failure these return false and set errno. */
#ifndef WASH_FILE_H
#define WASH_FILE_H

#include "core/buffer.h"

bool file_write_all(int descriptor, span bytes);

/* Adds the file's bytes to `out`. Fails with EFBIG past `limit` bytes. */
bool file_read(const char *path, size_t limit, struct buffer *out);

#endif
