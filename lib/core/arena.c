#include "core/arena.h"

#include "core/limits.h"
#include "core/memory.h"

struct arena_block {
	struct arena_block *older;
	char bytes[];
};

void *arena_allocate(struct arena *arena, size_t size)
{
	size = (size + 7) & ~(size_t)7;
	if (!arena->block || size > arena->capacity - arena->used) {
		size_t usual = MINIMUM(arena->capacity * 2 + 1024, MEGABYTE);
		arena->capacity = MAXIMUM(size, usual);
		struct arena_block *block =
			xmalloc(sizeof *block + arena->capacity);
		block->older = arena->block;
		arena->block = block;
		arena->used = 0;
	}
	arena->used += size;
	return arena->block->bytes + arena->used - size;
}

span arena_copy(struct arena *arena, span text)
{
	if (!text.data)
		return NO_SPAN;
	char *copy = arena_allocate(arena, text.size + 1);
	memcpy(copy, text.data, text.size);
	copy[text.size] = '\0';
	return (span){copy, text.size};
}

span arena_take(struct arena *arena, struct buffer *scratch)
{
	span copy = arena_copy(arena, buffer_span(scratch));
	scratch->size = 0;
	return copy;
}

void arena_reset(struct arena *arena)
{
	arena->used = 0;
	while (arena->block && arena->block->older) {
		struct arena_block *older = arena->block->older;
		arena->block->older = older->older;
		free(older);
	}
}

void arena_free(struct arena *arena)
{
	arena_reset(arena);
	free(arena->block);
	*arena = (struct arena){0};
}
