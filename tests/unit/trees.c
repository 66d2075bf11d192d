#include "core/memory.h"
#include "core/simd.h"
#include "extract/model/model.h"
#include "unit.h"

/* If feature 0 is over 9: 3, or 4 if feature 1 is over 200 too. Else -2. */
static const struct tree example_tree[] = {{2, -8, 16384}};
static const struct split example_splits[] = {{0, 9, -8, 12}, {1, 200, 12, 16}};
static const struct model example = {{example_tree, example_splits, 1, 0.5F}};

static float score(unsigned first, unsigned second)
{
	feature_column columns[2] = {0};
	struct feature_row row = feature_row_of(columns, 0);
	float sum;

	FEATURE(&row, "first", first);
	FEATURE(&row, "second", second);
	model_score(&example, columns, 1, &sum);
	return sum;
}

TEST(a_sample_goes_right_only_above_the_threshold)
{
	assert_float_equal(score(9, 255), -1.5, 0);
	assert_float_equal(score(10, 200), 3.5, 0);
	assert_float_equal(score(255, 201), 4.5, 0);
	assert_float_equal(score(256, 256), 4.5, 0);
	assert_float_equal(trees_chance(0), 0.5, 0);
}

TEST(the_fast_sum_agrees_with_the_plain_one)
{
	enum { TREES = 40, SPLITS = 12, FEATURES = 8 };
	struct tree list[TREES];
	struct split splits[TREES * SPLITS];
	const struct trees trees = {list, splits, TREES, 0};
	uint8_t columns[FEATURES * TREES_BATCH];
	uint64_t seed = 1;

	for (int round = 0; round < 200; round++) {
		int32_t sums[TREES_BATCH] = {0};
		float scores[TREES_BATCH];
		size_t count = 1 + round % TREES_BATCH;

		for (size_t i = 0; i < sizeof columns; i++)
			columns[i] = random_below(&seed, 256);
		for (size_t i = 0; i < TREES; i++)
			list[i] = (struct tree){SPLITS, -128,
						random_below(&seed, 999)};
		for (size_t i = 0; i < COUNT_OF(splits); i++)
			splits[i] = (struct split){
				random_below(&seed, FEATURES),
				random_below(&seed, 255),
				(int)random_below(&seed, 4) * 85 - 128,
				(int)random_below(&seed, 4) * 85 - 128};
		trees_sum_plain(&trees, columns, sums);
		simd_widest_allowed = SIMD_AVX2 + round % 2;
		trees_score(&trees, columns, count, scores);
		for (size_t i = 0; i < count; i++)
			assert_float_equal(scores[i] * 65536, sums[i], 0);
	}
}

TEST(features_keep_the_order_of_their_values)
{
	assert_int_equal(feature_of_count(0), 0);
	assert_int_equal(feature_of_count(1023), 80);
	assert_int_equal(feature_of_count(1e9F), 238);
	assert_int_equal(feature_of_offset(-1023), 88);
	assert_int_equal(feature_of_offset(0), 128);
	assert_int_equal(feature_of_share(0, 0), 0);
	assert_int_equal(feature_of_share(1, 2), 127);
	assert_int_equal(feature_of_share(3, 2), 255);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_sample_goes_right_only_above_the_threshold),
		cmocka_unit_test(the_fast_sum_agrees_with_the_plain_one),
		cmocka_unit_test(features_keep_the_order_of_their_values),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
