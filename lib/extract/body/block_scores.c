/* Runs the trees over a page's blocks, a batch at a time. */
#include "extract/body/body_work.h"

/* Blocks that first score less are not looked at again. */
#define HOPELESS 0.02F
/* A kind of page that is less likely than this has no say. */
#define UNLIKELY_KIND 0.1F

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
	return !body->work->details.items[index].is_furniture;
}

bool score_needs_second(const struct body *body, size_t index)
{
	return body->blocks.items[index].score >= HOPELESS;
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

/* A page is described by what its likely text is like. */
void features_of_page(struct feature_row *row, const struct body *body)
{
	const struct body_work *work = body->work;
	const struct body_totals *page = &box_at(work, 0)->totals;

	FEATURE(row, "core_fit", feature_of_share(work->core_fit, 1));
	FEATURE(row, "top_score", feature_of_share(work->top_score, 1));
	FEATURE(row, "mass", feature_of_count(page->mass));
	FEATURE(row, "mean_score",
		feature_of_share(page->mass, (float)page->size));
	FEATURE_GROUP("mean", FEATURE_NAMES_OF(features_of_block));
	for (size_t f = 0; f < work->profile_size; f++)
		feature_write(row,
			      feature_of_share(work->profile[f],
					       work->profile_mass * UINT8_MAX));
}

static float chance_of(const struct model *model, feature_column *columns)
{
	float chance = model_chance(model, columns);

	if (chance < UNLIKELY_KIND)
		return 0;
	return chance > 1 - UNLIKELY_KIND ? 1 : chance;
}

static void judge_kind(struct body *body)
{
	struct body_work *work = body->work;
	struct feature_row row = feature_row_of(work->columns, 0);
	float article = 1, forum = 0;

	features_of_page(&row, body);
	if (work->profile_mass > 0)
		article = chance_of(&body_is_article_model, work->columns);
	if (article < 1)
		forum = chance_of(&body_is_forum_model, work->columns);
	work->kinds[KIND_ARTICLE] = article;
	work->kinds[KIND_FORUM] = (1 - article) * forum;
	work->kinds[KIND_OTHER] = (1 - article) * (1 - forum);
}

/* Each kind's trees count by the chance that the page is of that kind. */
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

	judge_kind(body);
	while (next_batch(&batch, body, score_needs_second,
			  features_of_context))
		blend_kinds(work, &batch);
	for (size_t i = 0; i < body->blocks.count; i++)
		if (score_needs_second(body, i))
			body->blocks.items[i].score =
				trees_chance(work->contexts.items[i].odds);
}
