/*
 * The calls that only Linux has. Elsewhere, or with -DWASH_POSIX, each does the
 * nearest thing that POSIX allows, or fails with ENOTSUP. On failure they set
 * errno.
 */
#ifndef WASH_SYSTEM_H
#define WASH_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* A new file in the folder that has no name, for reading and writing; or -1. */
int system_open_unnamed(const char *folder, mode_t mode);

/* Gives such a file a name. Fails with EEXIST if that is taken. */
bool system_name_file(int descriptor, const char *path);

/* Fails with EEXIST if `to` is taken. */
bool system_rename_if_free(const char *from, const char *to);

/* Gives an open file the access control list of the one at `path`, if any. */
void system_copy_access_list(const char *path, int descriptor);

/* Another descriptor for reading a file that is open for writing; or -1. */
int system_reopen_for_reading(int descriptor);

/* The flag of open(2) for a folder that need not be readable. */
int system_search_flag(void);

void system_widen_pipe(int descriptor, size_t size);

/* The cores that this process may use. */
size_t system_core_count(void);

/* The machine's, or the container's if less; UINT64_MAX if unknown. */
uint64_t system_memory_size(void);

/* Keeps what malloc reserves for so many threads within `address_space`. */
void system_fit_malloc(size_t threads, uint64_t address_space);

/* Asks for huge pages for the next megabytes that this thread allocates. */
void system_use_huge_pages(void);

/* From now on, malloc returns the large blocks that are freed to the system. */
void system_return_freed_memory(void);

#endif
