#include "core/memory.h"

#include <string.h>

#include "core/report.h"

enum { LARGE_BLOCK = 128 << 10 };

static _Thread_local const struct memory_watcher *watcher;

void memory_watch(const struct memory_watcher *new_watcher)
{
	watcher = new_watcher;
}

static void tell_watcher(size_t size)
{
	if (size >= LARGE_BLOCK && watcher)
		watcher->will_take(watcher->context, size);
}

static void *checked(void *memory, size_t size)
{
	if (memory)
		return memory;
	if (size >= LARGE_BLOCK && watcher)
		watcher->was_refused(watcher->context);
	die("out of memory");
}

void *xmalloc(size_t size)
{
	tell_watcher(size);
	return checked(malloc(size ? size : 1), size);
}

void *xcalloc(size_t count, size_t size)
{
	tell_watcher(count * size);
	return checked(calloc(count ? count : 1, size), count * size);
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
	return checked(realloc(memory, size ? size : 1), size - old_size);
}

char *xstrdup(const char *string)
{
	return checked(strdup(string), 0);
}

void *vector_grow(void *items, size_t *capacity, size_t needed,
		  size_t item_size)
{
	size_t count = MAXIMUM(needed, *capacity * 2 + 8);
	size_t growth = (count - *capacity) * item_size;
	tell_watcher(growth);
	items = checked(reallocarray(items, count, item_size), growth);
	*capacity = count;
	return items;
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
