/* Turns the blocks' scores into a choice. */
#include "body/work.h"

void choose_blocks(struct body *body)
{
	vector_each(block, &body->blocks)
		block->kept = block->score > 0.5F &&
			      !(block->flags & (BLOCK_HEADLINE | BLOCK_CAPTION));
}
