/* Runs the decision trees over a page's blocks, a batch at a time. */
#include "extract/body/body_work.h"

/* Blocks that first score less are not looked at again. */
#define HOPELESS 0.06F
/* Nor are those that score more, in the core of a clear article. */
#define SETTLED 0.9F

struct batch_of_blocks {
	uint32_t indexes[TREES_BATCH];
	size_t count, feature_count;
	size_t next; /* the first block that is not yet in a batch */
};

/* Fills the columns from the next blocks that pass, and says if any did. */
static bool next_batch(struct batch_of_blocks *batch, const struct body *body,
		       block_test *passes, block_describer *describe)
{
	feature_column *columns = body->work->columns;

	batch->count = 0;
	for (; batch->next < body->blocks.count && batch->count < TREES_BATCH;
	     batch->next++) {
		struct feature_row row = feature_row_of(columns, batch->count);

		if (!passes(body, batch->next))
			continue;
		describe(&row, body, batch->next);
		batch->indexes[batch->count++] = (uint32_t)batch->next;
		batch->feature_count = feature_row_size(row, columns);
	}
	return batch->count;
}

bool score_needs_first(const struct body *body, size_t index)
{
	return !body->work->details.items[index].is_boilerplate;
}

bool score_needs_second(const struct body *body, size_t index)
{
	return body->blocks.items[index].score >= HOPELESS;
}

static bool is_in_doubt(const struct body *body, size_t index)
{
	const struct body_work *work = body->work;

	return score_needs_second(body, index) &&
	       !(body->blocks.items[index].score > SETTLED &&
		 work->core_fit > SETTLED && body->type == PAGE_ARTICLE &&
		 box_around(work, index) == work->core);
}

static void add_to_profile(struct body *body,
			   const struct batch_of_blocks *batch)
{
	struct body_work *work = body->work;
	int16_t masses[TREES_BATCH] = {0};

	for (size_t i = 0; i < batch->count; i++) {
		const struct block *block =
			&body->blocks.items[batch->indexes[i]];

		masses[i] = (int16_t)(block->score *
				      (float)MINIMUM(block->size, INT16_MAX));
		work->profile_mass += masses[i];
	}
	work->profile_size = batch->feature_count;
	for (size_t f = 0; f < batch->feature_count; f++) {
		int32_t sum = 0;

		for (size_t i = 0; i < TREES_BATCH; i++)
			sum += masses[i] * (int16_t)work->columns[f][i];
		work->profile[f] += (float)sum;
	}
}

void score_first(struct body *body)
{
	struct body_work *work = body->work;
	struct batch_of_blocks batch = {0};
	float odds[TREES_BATCH];

	vector_reserve(&work->contexts, body->blocks.count);
	memset(work->profile, 0, sizeof work->profile);
	work->profile_mass = 0;
	while (next_batch(&batch, body, score_needs_first, features_of_block)) {
		model_score(&body_first_model, work->columns, batch.count,
			    odds);
		for (size_t i = 0; i < batch.count; i++) {
			work->contexts.items[batch.indexes[i]].odds = odds[i];
			body->blocks.items[batch.indexes[i]].score =
				trees_chance(odds[i]);
		}
		add_to_profile(body, &batch);
	}
	context_gather(body);
}

/* Each kind's model is weighted by the chance of that kind of page. */
static void blend_kinds(struct body_work *work,
			const struct batch_of_blocks *batch)
{
	static const struct model *const models[KIND_COUNT] = {
		[KIND_ARTICLE] = &body_article_model,
		[KIND_FORUM] = &body_forum_model,
		[KIND_OTHER] = &body_other_model,
	};
	float blend[TREES_BATCH] = {0}, odds[TREES_BATCH];

	for (int kind = 0; kind < KIND_COUNT; kind++) {
		if (work->kinds[kind] == 0)
			continue;
		model_score(models[kind], work->columns, batch->count, odds);
		for (size_t i = 0; i < batch->count; i++)
			blend[i] += work->kinds[kind] * odds[i];
	}
	for (size_t i = 0; i < batch->count; i++)
		work->contexts.items[batch->indexes[i]].odds = blend[i];
}

/* Features read the first scores, which stay until all blocks are done. */
void score_second(struct body *body)
{
	struct body_work *work = body->work;
	struct batch_of_blocks batch = {0};

	page_type_judge(body);
	while (next_batch(&batch, body, is_in_doubt, features_of_context))
		blend_kinds(work, &batch);
	for (size_t i = 0; i < body->blocks.count; i++)
		if (is_in_doubt(body, i))
			body->blocks.items[i].score =
				trees_chance(work->contexts.items[i].odds);
}
