/*
 * Tells which of many caseless patterns may be found in a text, from a plain
 * string that each of them needs.
 */
#ifndef WASH_PATTERN_INDEX_H
#define WASH_PATTERN_INDEX_H

#include "core/table.h"

/* So few patterns are sooner tried than looked up. */
enum { PATTERN_INDEX_FEW = 64 };

typedef VECTOR(size_t) pattern_numbers;

/* Zero is empty. Once filled, any thread may read it. */
struct pattern_index {
	struct table strings; /* each entry has the list at its own place */
	VECTOR(pattern_numbers) lists;
	uint64_t sizes; /* a bit for each size of string */
	pattern_numbers unindexed;
	size_t count;
};

/* Patterns are numbered from 0. Returns false if any text may match this one.
 */
bool pattern_index_add(struct pattern_index *index, span source);

/* Adds their numbers, in order and each once. */
void pattern_index_find(const struct pattern_index *index, span text,
			pattern_numbers *found);

void pattern_index_free(struct pattern_index *index);

#endif
