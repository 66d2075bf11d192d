/* Memory that never moves and is released all at once. Zero is empty. */
#ifndef WASH_ARENA_H
#define WASH_ARENA_H

#include "core/buffer.h"

struct arena {
	struct arena_block *block;
	size_t used, capacity;
};

/* Aligned to 8 bytes, and not cleared. */
void *arena_allocate(struct arena *arena, size_t size);

static inline void *arena_allocate_zeroed(struct arena *arena, size_t size)
{
	return memset(arena_allocate(arena, size), 0, size);
}

/* The copy is followed by a terminator. An absent text stays absent. */
span arena_copy(struct arena *arena, span text);

/* Copies what was built in a scratch buffer, and empties that. */
span arena_take(struct arena *arena, struct buffer *scratch);

/* Forgets all allocations, and keeps the newest block for reuse. */
void arena_reset(struct arena *arena);
void arena_free(struct arena *arena);

#endif
