/*
 * A draft is a file that has no name until it is whole, so that readers never
 * see a part of it and a killed run leaves none. It is a plain descriptor,
 * which the caller writes to and closes. On failure these functions set errno.
 */
#ifndef WASH_DRAFT_H
#define WASH_DRAFT_H

#include <sys/types.h>

#include "core/buffer.h"

/* Returns a descriptor for reading and writing, or -1. */
int draft_open(const char *folder, mode_t mode);

/* The folder for drafts that never get a name: $TMPDIR, or /tmp. */
const char *draft_temporary_folder(void);

/* As draft_open, in the folder that holds `path`. */
int draft_open_beside(const char *path, mode_t mode);

/*
 * For a path that the user gave. Puts in `place` the name that the draft must
 * get, past symbolic links. A device or a pipe is opened itself instead, and
 * `place` stays empty.
 */
int draft_open_for(const char *path, mode_t mode, struct buffer *place);

/* Gives the draft a new name. Fails with EEXIST if that is taken. */
bool draft_publish(int draft, const char *path);

/* Gives the draft a name in one step, in place of any file that has it. */
bool draft_replace(int draft, const char *path);

/*
 * As draft_replace, for a file of the user's: the old file's owner and
 * permissions are kept, and the new one is on disk before and after the step.
 */
bool draft_commit(int draft, const char *path);

#endif
