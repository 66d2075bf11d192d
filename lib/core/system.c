#include "core/system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "core/file.h"
#include "core/limits.h"
#include "core/memory.h"

enum { DESCRIPTOR_PATH_SIZE = 32 };

static uint64_t machine_memory(void)
{
	long pages = sysconf(_SC_PHYS_PAGES);
	return pages > 0 ? (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE)
			 : UINT64_MAX;
}

#if defined __linux__ && !defined WASH_POSIX

#include <sched.h>
#include <sys/syscall.h>
#include <sys/xattr.h>

#define DESCRIPTOR_PATH "/proc/self/fd/%d"

int system_open_unnamed(const char *folder, mode_t mode)
{
	int file = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
	/* So say kernels that predate the flag. */
	if (file < 0 && errno == EISDIR)
		errno = ENOTSUP;
	return file;
}

bool system_name_file(int descriptor, const char *path)
{
	char self[DESCRIPTOR_PATH_SIZE];
	snprintf(self, sizeof self, DESCRIPTOR_PATH, descriptor);
	return !linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

bool system_rename_if_free(const char *from, const char *to)
{
	/* musl has neither renameat2 nor RENAME_NOREPLACE. */
	enum { NO_REPLACE = 1 };
	return !syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to,
			NO_REPLACE);
}

void system_copy_access_list(const char *path, int descriptor)
{
	enum { LARGEST_ATTRIBUTE = 1 << 16 };
	const char *name = "system.posix_acl_access";
	char *list = xmalloc(LARGEST_ATTRIBUTE);
	ssize_t size = getxattr(path, name, list, LARGEST_ATTRIBUTE);
	if (size > 0)
		fsetxattr(descriptor, name, list, (size_t)size, 0);
	free(list);
}

int system_search_flag(void)
{
	return O_PATH;
}

void system_widen_pipe(int descriptor, size_t size)
{
	fcntl(descriptor, F_SETPIPE_SZ, (int)size);
}

size_t system_core_count(void)
{
	cpu_set_t cores;
	return sched_getaffinity(0, sizeof cores, &cores)
		       ? 1
		       : (size_t)CPU_COUNT(&cores);
}

/* A container often has all of its host's cores, and little of its memory. */
uint64_t system_memory_size(void)
{
	struct buffer text = {0};
	uint64_t size, most = machine_memory();
	if (file_read("/sys/fs/cgroup/memory.max", 64, &text) &&
	    span_read_number(span_trim(buffer_span(&text)), 10, &size))
		most = MINIMUM(most, size);
	buffer_free(&text);
	return most;
}

#else

#define DESCRIPTOR_PATH "/dev/fd/%d"

int system_open_unnamed(const char *folder, mode_t mode)
{
	(void)folder, (void)mode;
	errno = ENOTSUP;
	return -1;
}

bool system_name_file(int descriptor, const char *path)
{
	(void)descriptor, (void)path;
	errno = ENOTSUP;
	return false;
}

bool system_rename_if_free(const char *from, const char *to)
{
	(void)from, (void)to;
	errno = ENOTSUP;
	return false;
}

void system_copy_access_list(const char *path, int descriptor)
{
	(void)path, (void)descriptor;
}

int system_search_flag(void)
{
#ifdef O_SEARCH
	return O_SEARCH;
#else
	return O_RDONLY;
#endif
}

void system_widen_pipe(int descriptor, size_t size)
{
	(void)descriptor, (void)size;
}

size_t system_core_count(void)
{
	long count = sysconf(_SC_NPROCESSORS_ONLN);
	return count > 0 ? (size_t)count : 1;
}

uint64_t system_memory_size(void)
{
	return machine_memory();
}

#endif

#if defined __GLIBC__ && !defined WASH_POSIX

#include <malloc.h>
#include <sys/mman.h>

enum { LEAST_MAPPED_SIZE = 2 * MEGABYTE };

void system_fit_malloc(size_t threads, uint64_t address_space)
{
	/* Each thread would have an arena, which reserves 64 MB. */
	uint64_t arenas = address_space / (64 * MEGABYTE);
	if (arenas < threads)
		mallopt(M_ARENA_MAX, (int)MAXIMUM(arenas, 1));
}

void system_use_huge_pages(void)
{
	enum { SIZE = 16 * MEGABYTE };
	/* So that the block comes from the heap, and stays there once freed. */
	mallopt(M_MMAP_THRESHOLD, 2 * SIZE);
	mallopt(M_TRIM_THRESHOLD, 2 * SIZE);
	char *block = malloc(SIZE);
	if (block)
		madvise(block - (uintptr_t)block % (size_t)getpagesize(), SIZE,
			MADV_HUGEPAGE);
	free(block);
	/* Large buffers that grew in the heap would leave holes in it. */
	mallopt(M_MMAP_THRESHOLD, LEAST_MAPPED_SIZE);
}

void system_return_freed_memory(void)
{
	/* Left alone these rise, until each arena keeps 64 MB that is free. */
	mallopt(M_MMAP_THRESHOLD, LEAST_MAPPED_SIZE);
	mallopt(M_TRIM_THRESHOLD, 4 * MEGABYTE);
}

#else

void system_fit_malloc(size_t threads, uint64_t address_space)
{
	(void)threads, (void)address_space;
}

void system_use_huge_pages(void)
{
}

void system_return_freed_memory(void)
{
}

#endif

int system_reopen_for_reading(int descriptor)
{
	char self[DESCRIPTOR_PATH_SIZE];
	snprintf(self, sizeof self, DESCRIPTOR_PATH, descriptor);
	return open(self, O_RDONLY | O_CLOEXEC);
}
