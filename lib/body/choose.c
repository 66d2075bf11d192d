/* Turns the blocks' scores into a choice. */
#include "body/work.h"

/* Hidden text counts only where it is much of the body, as behind "more". */
static unsigned barred_flags(const struct body *body)
{
	float hidden = 0, all = 0;

	vector_each(block, &body->blocks) {
		float mass = block->score * (float)block->size;

		all += mass;
		hidden += block->flags & BLOCK_HIDDEN ? mass : 0;
	}
	return BLOCK_HEADLINE | BLOCK_CAPTION |
	       (hidden < all * 0.2F ? BLOCK_HIDDEN : 0);
}

#define LEVELS 64

/* The score above which to keep blocks, for the best expected F1. */
static float best_cut(const struct body *body, unsigned barred)
{
	float sizes[LEVELS + 1] = {0}, masses[LEVELS + 1] = {0};
	float all = 0, size = 0, mass = 0, best = 0, cut = 1;

	vector_each(block, &body->blocks) {
		int level = (int)(block->score * LEVELS);

		if (block->flags & barred)
			continue;
		sizes[level] += (float)block->size;
		masses[level] += (float)block->size * block->score;
		all += (float)block->size * block->score;
	}
	for (int level = LEVELS; level > 0; level--) {
		size += sizes[level];
		mass += masses[level];
		if (mass > best * (size + all)) {
			best = mass / (size + all);
			cut = (float)level / LEVELS;
		}
	}
	return cut;
}

void choose_blocks(struct body *body)
{
	unsigned barred = barred_flags(body);
	float cut = best_cut(body, barred) * 0.85F;

	vector_each(block, &body->blocks)
		block->kept = block->score >= cut && !(block->flags & barred);
}
