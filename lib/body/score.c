/* Runs the trees over a page's blocks, a batch at a time. */
#include "body/work.h"

/* Blocks that first score less are not looked at again. */
#define HOPELESS 0.02F

static struct row row_at(struct body_work *work, size_t place)
{
	return (struct row){(uint8_t *)work->columns + place, TREES_BATCH};
}

static void take_odds(struct body *body)
{
	for (size_t i = 0; i < body->blocks.count; i++)
		body->blocks.items[i].score =
			trees_chance(body->work->contexts.items[i].odds);
}

void score_first(struct body *body)
{
	struct body_work *work = body->work;

	vector_reserve(&work->contexts, body->blocks.count);
	for (size_t at = 0; at < body->blocks.count; at += TREES_BATCH) {
		size_t count = MINIMUM(body->blocks.count - at, TREES_BATCH);
		float sums[TREES_BATCH];

		for (size_t i = 0; i < count; i++) {
			struct row row = row_at(work, i);

			features_of_block(&row, body, at + i);
		}
		trees_score(work->model->first, (uint8_t *)work->columns, count,
			    sums);
		for (size_t i = 0; i < count; i++)
			work->contexts.items[at + i].odds = sums[i];
	}
	take_odds(body);
	context_survey(body);
}

bool score_is_open(const struct block *block)
{
	return block->score >= HOPELESS;
}

/* Features read the first scores, which stay until all blocks are done. */
void score_second(struct body *body)
{
	struct body_work *work = body->work;

	for (size_t at = 0; at < body->blocks.count;) {
		size_t indexes[TREES_BATCH], count = 0;
		float sums[TREES_BATCH];

		for (; at < body->blocks.count && count < TREES_BATCH; at++) {
			struct row row = row_at(work, count);

			if (!score_is_open(&body->blocks.items[at]))
				continue;
			features_of_context(&row, body, at);
			indexes[count++] = at;
		}
		trees_score(work->model->second, (uint8_t *)work->columns,
			    count, sums);
		for (size_t i = 0; i < count; i++)
			work->contexts.items[indexes[i]].odds = sums[i];
	}
	take_odds(body);
}
