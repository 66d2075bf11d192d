/*
 * Finds near-identical texts by MinHash over runs of three words: two sketches
 * agree in about the share of their bytes that the texts share of their runs.
 */
#ifndef WASH_SKETCH_H
#define WASH_SKETCH_H

#include "core/buffer.h"
#include "core/memory.h"

enum { SKETCH_SIZE = 64, SKETCH_KEY_COUNT = 16 };

#define SKETCH_LEAST_SIMILARITY 0.2

struct sketch {
	uint8_t bytes[SKETCH_SIZE];
};

/* Returns false for a text with no words. */
bool sketch_make(struct sketch *sketch, span text, struct buffer *scratch);

/*
 * The same, as keys of which near-identical texts share at least one. They are
 * wide enough to need no comparing afterwards, among billions of texts.
 */
bool sketch_make_keys(uint64_t *keys, span text, struct buffer *scratch);

/* The texts kept so far, at about 140 bytes each. Zero is empty. */
struct sketch_index {
	/* The share of runs at which texts are alike; 0 is the default. It may
	 * be set at first. */
	double similarity;
	VECTOR(struct kept_sketch) kept;
	uint32_t *heads; /* for each band, `bucket_count` chains of `kept` */
	size_t bucket_count;
};

/* Keeps the sketch and returns true, unless one much like it is there. */
bool sketch_index_add(struct sketch_index *index, const struct sketch *sketch);
void sketch_index_free(struct sketch_index *index);

#endif
