#include "model/trees.h"

#include <math.h>

#include "base/simd.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define UNIT 65536

static const uint8_t *column_of(const uint8_t *columns,
				const struct split *split)
{
	return columns + (size_t)split->feature * TREES_BATCH;
}

static void apply_split(int8_t *restrict leaves, const uint8_t *restrict column,
			struct split split)
{
	for (int i = 0; i < TREES_BATCH; i++) {
		bool moves = (leaves[i] == split.from) &
			     (column[i] > split.threshold);

		leaves[i] = moves ? split.to : leaves[i];
	}
}

/* Loops of a fixed length without branches, which compilers vectorise. */
void trees_sum_plain(const struct trees *trees, const uint8_t *columns,
		     int32_t *restrict sums)
{
	const struct split *split = trees->splits;

	for (size_t t = 0; t < trees->count; t++) {
		struct tree tree = trees->trees[t];
		int8_t leaves[TREES_BATCH];

		memset(leaves, tree.start, sizeof leaves);
		for (int s = 0; s < tree.split_count; s++, split++)
			apply_split(leaves, column_of(columns, split), *split);
		for (int i = 0; i < TREES_BATCH; i++)
			sums[i] += leaves[i] * tree.step;
	}
}

#ifdef __x86_64__
#define VECTORS (TREES_BATCH / 32)

/* As trees_sum_plain, with a whole batch's leaves in registers. */
AVX2_FUNCTION static void sum_avx2(const struct trees *trees,
				   const uint8_t *columns,
				   int32_t *restrict sums)
{
	const struct split *split = trees->splits;

	for (size_t t = 0; t < trees->count; t++) {
		struct tree tree = trees->trees[t];
		__m256i start = _mm256_set1_epi8(tree.start);
		__m256i leaves[VECTORS] = {start, start, start, start};
		int8_t values[TREES_BATCH];

		for (int s = 0; s < tree.split_count; s++, split++) {
			const __m256i *column =
				(const void *)column_of(columns, split);
			__m256i from = _mm256_set1_epi8(split->from);
			__m256i to = _mm256_set1_epi8(split->to);
			/* Its mean with a greater feature has the top bit. */
			__m256i rest = _mm256_sub_epi8(
				_mm256_set1_epi8((char)254),
				_mm256_set1_epi8((char)split->threshold));

#pragma GCC unroll 4
			for (int v = 0; v < VECTORS; v++) {
				__m256i above = _mm256_avg_epu8(
					_mm256_loadu_si256(column + v), rest);

				leaves[v] = _mm256_blendv_epi8(
					leaves[v],
					_mm256_blendv_epi8(from, to, above),
					_mm256_cmpeq_epi8(leaves[v], from));
			}
		}
#pragma GCC unroll 4
		for (int v = 0; v < VECTORS; v++)
			_mm256_storeu_si256((__m256i *)values + v, leaves[v]);
		for (int i = 0; i < TREES_BATCH; i++)
			sums[i] += values[i] * tree.step;
	}
}
#endif

static void trees_sum(const struct trees *trees, const uint8_t *columns,
		      int32_t *restrict sums)
{
#ifdef __x86_64__
	if (simd_has_avx2()) {
		sum_avx2(trees, columns, sums);
		return;
	}
#endif
	trees_sum_plain(trees, columns, sums);
}

void trees_score(const struct trees *trees, const uint8_t *columns,
		 size_t count, float *scores)
{
	int32_t sums[TREES_BATCH] = {0};

	trees_sum(trees, columns, sums);
	for (size_t i = 0; i < count; i++)
		scores[i] = trees->bias + (float)sums[i] / UNIT;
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
