#include "core/memory.h"

#include <string.h>

#include "core/report.h"

static _Thread_local struct {
	void (*call)(void *context, size_t size);
	void *context;
} watch;

void memory_watch(void (*watcher)(void *context, size_t size), void *context)
{
	watch.call = watcher;
	watch.context = context;
}

static void tell_watcher(size_t size)
{
	enum { LARGE_BLOCK = 128 << 10 };
	if (size >= LARGE_BLOCK && watch.call)
		watch.call(watch.context, size);
}

static void *checked(void *memory)
{
	if (!memory)
		die("out of memory");
	return memory;
}

void *xmalloc(size_t size)
{
	tell_watcher(size);
	return checked(malloc(size ? size : 1));
}

void *xcalloc(size_t count, size_t size)
{
	tell_watcher(count * size);
	return checked(calloc(count ? count : 1, size));
}

void *xcalloc_slots(size_t count, size_t size)
{
	void *slots = xmalloc(count * size);
	/* The compiler would turn malloc and memset back into calloc. */
	explicit_bzero(slots, count * size);
	return slots;
}

void *xgrow(void *memory, size_t old_size, size_t size)
{
	tell_watcher(size - old_size);
	return checked(realloc(memory, size ? size : 1));
}

char *xstrdup(const char *string)
{
	return checked(strdup(string));
}

void *vector_grow(void *items, size_t *capacity, size_t needed,
		  size_t item_size)
{
	size_t old_capacity = *capacity;
	*capacity = MAXIMUM(needed, old_capacity * 2 + 8);
	tell_watcher((*capacity - old_capacity) * item_size);
	return checked(reallocarray(items, *capacity, item_size));
}

size_t sort_unique(void *items, size_t count, size_t item_size,
		   int (*compare)(const void *, const void *))
{
	char *bytes = items;
	size_t kept = 1;
	while (kept < count && compare(bytes + (kept - 1) * item_size,
				       bytes + kept * item_size) < 0)
		kept++;
	if (kept >= count)
		return count;
	qsort(items, count, item_size, compare);
	kept = 1;
	for (size_t i = 1; i < count; i++)
		if (compare(bytes + (kept - 1) * item_size,
			    bytes + i * item_size))
			memmove(bytes + kept++ * item_size,
				bytes + i * item_size, item_size);
	return kept;
}
