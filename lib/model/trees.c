#include "model/trees.h"

#include <math.h>

#include "base/memory.h"
#include "base/simd.h"

#define FEATURE_LIMIT 256

/* Loops of a fixed length without branches, which compilers vectorise. */
static inline __attribute__((always_inline)) void
sum_batch(const struct trees *trees, const uint8_t *columns, int32_t *totals)
{
	const struct split *split = trees->splits;
	int32_t sums[TREES_BATCH] = {0};

	for (size_t t = 0; t < trees->count; t++) {
		const struct tree *tree = &trees->trees[t];
		int8_t leaves[TREES_BATCH];

		memset(leaves, tree->start, sizeof leaves);
		for (int s = 0; s < tree->split_count; s++, split++) {
			const uint8_t *column =
				columns + split->feature * TREES_BATCH;
			uint8_t threshold = split->threshold;
			int8_t from = split->from, to = split->to;

			for (int i = 0; i < TREES_BATCH; i++)
				leaves[i] = (leaves[i] == from) &
							    (column[i] > threshold)
						    ? to
						    : leaves[i];
		}
		for (int i = 0; i < TREES_BATCH; i++)
			sums[i] += leaves[i] * tree->step;
	}
	memcpy(totals, sums, sizeof sums);
}

void trees_score(const struct trees *trees, const uint8_t *columns,
		 size_t count, float *sums)
{
	int32_t totals[TREES_BATCH];

	sum_batch(trees, columns, totals);
	for (size_t i = 0; i < count; i++)
		sums[i] = trees->bias + (float)totals[i] / 65536;
}

float trees_score_one(const struct trees *trees, const uint8_t *features,
		      size_t feature_count)
{
	feature_column columns[FEATURE_LIMIT];
	float sum;

	for (size_t i = 0; i < feature_count; i++)
		memset(columns[i], features[i], TREES_BATCH);
	trees_score(trees, (const uint8_t *)columns, 1, &sum);
	return sum;
}

float trees_chance(float sum)
{
	return 1 / (1 + expf(-sum));
}
