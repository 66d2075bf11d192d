#include "core/cli/memory_plan.h"

#include <sys/resource.h>

#include "core/memory.h"
#include "core/system.h"

#define LEAST_SHARED (256 * MEGABYTE)
#define SHARE_OF_THREAD (16 * MEGABYTE)

static uint64_t process_limit(int resource)
{
	struct rlimit limit;
	return getrlimit(resource, &limit) ? UINT64_MAX : limit.rlim_cur;
}

struct memory_plan memory_plan_make(size_t jobs)
{
	uint64_t address_space = process_limit(RLIMIT_AS);
	uint64_t limits[] = {address_space, process_limit(RLIMIT_DATA),
			     system_memory_size()};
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
	system_fit_malloc(plan.threads, address_space / 8);
	return plan;
}
