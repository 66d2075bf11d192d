#include "core/cli/memory_plan.h"

#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "core/file.h"
#include "core/memory.h"

#define LEAST_SHARED (256 * MEGABYTE)
#define SHARE_OF_THREAD (16 * MEGABYTE)

static uint64_t process_limit(int resource)
{
	struct rlimit limit;
	return getrlimit(resource, &limit) ? UINT64_MAX : limit.rlim_cur;
}

static uint64_t machine_memory(void)
{
	long pages = sysconf(_SC_PHYS_PAGES);
	return pages > 0 ? (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE)
			 : UINT64_MAX;
}

/* A container often has all of its host's cores, and little of its memory. */
static uint64_t container_memory(void)
{
	struct buffer text = {0};
	uint64_t size;
	bool is_limited =
		file_read("/sys/fs/cgroup/memory.max", 64, &text) &&
		span_read_number(span_trim(buffer_span(&text)), 10, &size);
	buffer_free(&text);
	return is_limited ? size : UINT64_MAX;
}

static void fit_malloc(size_t threads, uint64_t address_space)
{
#ifdef __GLIBC__
	/* Left alone these rise, until each arena keeps 64 MB that is free. */
	mallopt(M_MMAP_THRESHOLD, 2 * MEGABYTE);
	mallopt(M_TRIM_THRESHOLD, 4 * MEGABYTE);
	/* An arena reserves 64 MB of addresses. They may have an eighth. */
	uint64_t arenas = address_space / 8 / (64 * MEGABYTE);
	if (arenas < threads)
		mallopt(M_ARENA_MAX, (int)MAXIMUM(arenas, 1));
#else
	(void)threads, (void)address_space;
#endif
}

struct memory_plan memory_plan_make(size_t jobs)
{
	uint64_t address_space = process_limit(RLIMIT_AS);
	uint64_t limits[] = {address_space, process_limit(RLIMIT_DATA),
			     machine_memory(), container_memory()};
	uint64_t least = SIZE_MAX;
	for (size_t i = 0; i < COUNT_OF(limits); i++)
		least = MINIMUM(least, limits[i]);
	/* The rest is for the oldest batch, the stacks and the libraries. */
	size_t quarter = (size_t)least / 4;

	struct memory_plan plan;
	plan.threads = MAXIMUM(MINIMUM(jobs, quarter / SHARE_OF_THREAD), 1);
	plan.shared = MINIMUM(
		quarter, MAXIMUM(LEAST_SHARED, plan.threads * SHARE_OF_THREAD));
	plan.kept = plan.shared / 2 / plan.threads;
	plan.output = MINIMUM(plan.kept / 8, 8 * MEGABYTE);
	fit_malloc(plan.threads, address_space);
	return plan;
}
