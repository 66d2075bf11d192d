/*
 * Boosted decision trees over features of one byte each, run on a batch of
 * samples at once.
 */
#ifndef WASH_TREES_H
#define WASH_TREES_H

#include <stddef.h>
#include <stdint.h>

#define TREES_BATCH 128

/*
 * A tree's leaves have distinct values, so a value also names a leaf. A sample
 * starts at the leftmost leaf, and meets every split, parents first: if it is
 * at `from` and its feature is above the threshold, it moves to `to`.
 */
struct split {
	uint8_t feature;
	uint8_t threshold; /* below 255 */
	int8_t from, to;
};

struct tree {
	uint8_t split_count;
	int8_t start;
	int16_t step; /* what 1 in a leaf is worth, in 65536ths */
};

struct trees {
	const struct tree *trees;
	const struct split *splits;
	size_t count;
	float bias;
};

/*
 * Sums the decision trees for the first `count` samples of a batch. The
 * columns' other bytes are read, and do not matter.
 */
void trees_score(const struct trees *trees, const uint8_t *columns,
		 size_t count, float *scores);

/* Its plain twin, which adds to a whole batch's sums, in 65536ths. */
void trees_sum_plain(const struct trees *trees, const uint8_t *columns,
		     int32_t *restrict sums);

/* The chance, from 0 to 1, that a classifier's sum stands for. */
float trees_chance(float sum);

#endif
