/* Allocation that exits when memory runs out, and growable arrays. */
#ifndef WASH_MEMORY_H
#define WASH_MEMORY_H

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MINIMUM(a, b) ((a) < (b) ? (a) : (b))
#define MAXIMUM(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1, as qsort wants. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#define NEVER_NULL __attribute__((returns_nonnull))

NEVER_NULL void *xmalloc(size_t size);
NEVER_NULL void *xcalloc(size_t count, size_t size);
/*
 * For a hash table. It reads each page before it writes there, which with
 * calloc's untouched pages would take two faults each.
 */
void *xcalloc_slots(size_t count, size_t size);
NEVER_NULL char *xstrdup(const char *string);

/* `size` is no less than `old_size`, which is 0 for NULL. */
NEVER_NULL void *xgrow(void *memory, size_t old_size, size_t size);

/* It hears of one thread's large blocks. Take none while holding a lock. */
struct memory_watcher {
	/* May count the block, or wait. */
	void (*will_take)(void *context, size_t size);
	/* May give up its work with longjmp. If not, the program ends. */
	void (*was_refused)(void *context);
	void *context;
};

/* For this thread. NULL ends it. */
void memory_watch(const struct memory_watcher *watcher);

/*
 * Zeroes a struct of a few hundred bytes in a hot loop. For that size gcc would
 * use a string instruction, which is slow to start.
 */
static inline void memory_clear(void *object, size_t size)
{
#pragma GCC unroll 8
	for (size_t at = 0; at < size; at += 64)
		memset((char *)object + at, 0, MINIMUM(size - at, 64));
}

/*
 * Reading a page pushes constant tables out of the processor's cache. One that
 * is about to be probed all over comes back faster in order than miss by miss.
 * These are loads, as a processor drops so many hints in a row.
 */
static inline void memory_prefetch(const void *table, size_t size)
{
#pragma GCC unroll 4
	for (size_t at = 0; at < size; at += 64)
		(void)((const volatile char *)table)[at];
}

/* A growable array. Zero is empty; `count = 0` empties it for reuse. */
#define VECTOR(type)                                                           \
	struct {                                                               \
		type *items;                                                   \
		size_t count, capacity;                                        \
	}

NEVER_NULL void *vector_grow(void *items, size_t *capacity, size_t needed,
			     size_t item_size);

/* Makes room for `needed` items in all. */
#define vector_reserve(vector, needed)                                         \
	((size_t)(needed) > (vector)->capacity                                 \
		 ? (void)((vector)->items = vector_grow(                       \
				  (vector)->items, &(vector)->capacity,        \
				  (needed), sizeof *(vector)->items))          \
		 : (void)0)

#define vector_push(vector, ...)                                               \
	(vector_reserve(vector, (vector)->count + 1),                          \
	 (vector)->items[(vector)->count] = (__VA_ARGS__),                     \
	 (void)(vector)->count++)

#define vector_last(vector) (&(vector)->items[(vector)->count - 1])

/* Loops with `item` pointing at each item. The vector must not grow. */
#define vector_each(item, vector)                                              \
	for (__typeof__ (&*(vector)->items)(item) = (vector)->items;           \
	     (item) && (item) < (vector)->items + (vector)->count; (item)++)

/* Sorts as qsort does, drops repeats, and returns how many are left. */
size_t sort_unique(void *items, size_t count, size_t item_size,
		   int (*compare)(const void *, const void *));

#define vector_sort_unique(vector, compare)                                    \
	((vector)->count = sort_unique((vector)->items, (vector)->count,       \
				       sizeof *(vector)->items, compare))

#define vector_free(vector)                                                    \
	(free((vector)->items), (vector)->items = NULL,                        \
	 (void)((vector)->count = (vector)->capacity = 0))

#endif
