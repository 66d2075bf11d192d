/*
 * Where output goes. A regular file is written beside its place and then
 * renamed, so readers see the old or the new, and never a part. These functions
 * exit on a fault, and leave the old file as it was.
 */
#ifndef WASH_TARGET_H
#define WASH_TARGET_H

#include "core/span.h"

struct target;

/* NULL is standard output. A name that ends in .gz or .zst is compressed. */
struct target *target_open(const char *path);
void target_write(struct target *target, span bytes);

/* The file that it is to replace, which need not exist; or NULL. */
const char *target_file(const struct target *target);

/* Puts the file in its place, unless the same bytes are there already. */
void target_commit(struct target *target);
void target_close(struct target *target);

/* Whether two paths name one file, or will once it is made. */
bool target_is_same_file(const char *a, const char *b);

#endif
