#include "extract/model/trees.h"

#include <math.h>
#include <string.h>

#include "core/simd.h"

#ifdef AVX2_FUNCTION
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

#ifdef AVX2_FUNCTION
#define LANES 32

AVX2_FUNCTION static inline __m256i follow(const struct split *split,
					   __m256i leaves, __m256i features)
{
	__m256i from = _mm256_set1_epi8(split->from);
	/* Its mean with a feature above the threshold has the top bit set. */
	__m256i rest = _mm256_set1_epi8((char)254);
	__m256i above = _mm256_avg_epu8(
		features,
		_mm256_sub_epi8(rest,
				_mm256_set1_epi8((char)split->threshold)));
	__m256i to =
		_mm256_blendv_epi8(from, _mm256_set1_epi8(split->to), above);

	return _mm256_blendv_epi8(leaves, to, _mm256_cmpeq_epi8(leaves, from));
}

/* As trees_sum_plain, with the leaves of up to four vectors in registers. */
AVX2_FUNCTION static inline __attribute__((always_inline)) void
sum_vectors(const struct trees *trees, const uint8_t *columns,
	    int32_t *restrict sums, const int vectors)
{
	const struct split *split = trees->splits;

	for (size_t t = 0; t < trees->count; t++) {
		struct tree tree = trees->trees[t];
		__m256i start = _mm256_set1_epi8(tree.start);
		__m256i leaves[] = {start, start, start, start};
		int8_t values[TREES_BATCH];

		for (int s = 0; s < tree.split_count; s++, split++) {
			const __m256i *column =
				(const void *)column_of(columns, split);

#pragma GCC unroll 4
			for (int v = 0; v < vectors; v++)
				leaves[v] =
					follow(split, leaves[v],
					       _mm256_loadu_si256(column + v));
		}
#pragma GCC unroll 4
		for (int v = 0; v < vectors; v++)
			_mm256_storeu_si256((__m256i *)values + v, leaves[v]);
		for (int i = 0; i < vectors * LANES; i++)
			sums[i] += values[i] * tree.step;
	}
}

AVX2_FUNCTION static void sum_avx2(const struct trees *trees,
				   const uint8_t *columns, size_t count,
				   int32_t *restrict sums)
{
	if (count <= LANES)
		sum_vectors(trees, columns, sums, 1);
	else if (count <= 2 * LANES)
		sum_vectors(trees, columns, sums, 2);
	else if (count <= 3 * LANES)
		sum_vectors(trees, columns, sums, 3);
	else
		sum_vectors(trees, columns, sums, 4);
}

/* The same with one or two vectors, whose comparisons give masks. */
AVX512_FUNCTION static inline __attribute__((always_inline)) void
sum_wide_vectors(const struct trees *trees, const uint8_t *columns,
		 int32_t *restrict sums, const int vectors)
{
	const struct split *split = trees->splits;

	for (size_t t = 0; t < trees->count; t++) {
		struct tree tree = trees->trees[t];
		__m512i start = _mm512_set1_epi8(tree.start);
		__m512i leaves[] = {start, start};
		int8_t values[TREES_BATCH];

		for (int s = 0; s < tree.split_count; s++, split++) {
			const __m512i *column =
				(const void *)column_of(columns, split);

#pragma GCC unroll 2
			for (int v = 0; v < vectors; v++) {
				uint64_t above = _mm512_cmpgt_epu8_mask(
					_mm512_loadu_si512(column + v),
					_mm512_set1_epi8(
						(char)split->threshold));
				leaves[v] = _mm512_mask_mov_epi8(
					leaves[v],
					_mm512_mask_cmpeq_epi8_mask(
						above, leaves[v],
						_mm512_set1_epi8(split->from)),
					_mm512_set1_epi8(split->to));
			}
		}
#pragma GCC unroll 2
		for (int v = 0; v < vectors; v++)
			_mm512_storeu_si512((__m512i *)values + v, leaves[v]);
		for (int i = 0; i < vectors * 2 * LANES; i++)
			sums[i] += values[i] * tree.step;
	}
}

AVX512_FUNCTION static void sum_avx512(const struct trees *trees,
				       const uint8_t *columns, size_t count,
				       int32_t *restrict sums)
{
	if (count <= 2 * LANES)
		sum_wide_vectors(trees, columns, sums, 1);
	else
		sum_wide_vectors(trees, columns, sums, 2);
}
#endif

void trees_score(const struct trees *trees, const uint8_t *columns,
		 size_t count, float *scores)
{
	int32_t sums[TREES_BATCH] = {0};

#ifdef AVX2_FUNCTION
	if (count > LANES && simd_has(SIMD_AVX512))
		sum_avx512(trees, columns, count, sums);
	else if (simd_has(SIMD_AVX2))
		sum_avx2(trees, columns, count, sums);
	else
#endif
		trees_sum_plain(trees, columns, sums);
	for (size_t i = 0; i < count; i++)
		scores[i] = trees->bias + (float)sums[i] / UNIT;
}

float trees_chance(float sum)
{
	return 1 / (1 + expf(-sum));
}
