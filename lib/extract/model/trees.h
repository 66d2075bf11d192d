/*
 * Boosted decision trees over features of one byte each, run on a batch of
 * samples at once. tests/train/trees.py writes the tables.
 */
#ifndef WASH_TREES_H
#define WASH_TREES_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define TREES_BATCH 128
#define FEATURE_LIMIT 256

/* One feature of each sample in a batch. */
typedef uint8_t feature_column[TREES_BATCH];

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
 * Sums the trees for the first `count` samples of a batch. The columns' other
 * bytes are read, and do not matter.
 */
void trees_score(const struct trees *trees, const uint8_t *columns,
		 size_t count, float *scores);

/* Its plain twin, which adds to a whole batch's sums, in 65536ths. */
void trees_sum_plain(const struct trees *trees, const uint8_t *columns,
		     int32_t *restrict sums);

/* As trees_score, for one sample, whose features lie side by side. */
float trees_score_one(const struct trees *trees, const uint8_t *features,
		      size_t feature_count);

/* The chance, from 0 to 1, that a classifier's sum stands for. */
float trees_chance(float sum);

/* A count as a feature: 8 steps for each doubling. */
static inline uint8_t feature_of_count(float count)
{
	float above_zero = count + 1;
	uint32_t bits;
	memcpy(&bits, &above_zero, sizeof bits);
	return (uint8_t)((bits >> 20) - (127 << 3));
}

/* A distance or a difference as a feature, with 0 at 128. */
static inline uint8_t feature_of_offset(float offset)
{
	return offset < 0 ? 128 - feature_of_count(-offset) / 2
			  : 128 + feature_of_count(offset) / 2;
}

/* A part of a whole as a feature. */
static inline uint8_t feature_of_share(float part, float whole)
{
	float share = part * 255.5F / (whole + 1e-6F);
	return (uint8_t)(share < 255 ? share : 255);
}

#endif
