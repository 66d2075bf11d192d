/* Turns the blocks' scores into a choice. */
#include "extract/body/body_work.h"

#define LEVELS 64
#define HEAVIEST 4000 /* so that one huge block does not set the cut */
#define LEAST_SCORE 0.03F
#define HOLE_SCORE 0.2F /* for a block with kept ones on both sides */
#define HOLE_BLOCKS 2
#define APART_SCORE 0.8F /* for what an article calls comments or related */
#define LONG_SIZE 100    /* of a block that is no label, refrain or heading */

static float weight_of(const struct block *block)
{
	return (float)MINIMUM(block->size, HEAVIEST);
}

/* Hidden text counts only where it is much of the body, as behind "more". */
static unsigned barred_flags(const struct body *body)
{
	float hidden = 0, all = 0;

	vector_each(block, &body->blocks) {
		float mass = block->score * weight_of(block);

		all += mass;
		hidden += block->flags & BLOCK_HIDDEN ? mass : 0;
	}
	if (hidden > all / 2 || (hidden > all / 5 && hidden > 5 * LONG_SIZE))
		return BLOCK_HEADLINE | BLOCK_CAPTION;
	return BLOCK_HEADLINE | BLOCK_CAPTION | BLOCK_HIDDEN;
}

/*
 * A block raises the expected F1 if its score is over half the best F1 that is
 * to be had, so a doubtful page gets a lower cut than a clear one.
 */
static float best_cut(const struct body *body, unsigned barred)
{
	float sizes[LEVELS + 1] = {0}, masses[LEVELS + 1] = {0};
	float all = 0, size = 0, mass = 0, best = 0;

	vector_each(block, &body->blocks) {
		int level = (int)(block->score * LEVELS);
		float own = weight_of(block);

		if (block->flags & barred)
			continue;
		sizes[level] += own;
		masses[level] += own * block->score;
		all += own * block->score;
	}
	for (int level = LEVELS; level > 0; level--) {
		size += sizes[level];
		mass += masses[level];
		best = MAXIMUM(best, mass / (size + all + 1));
	}
	return best;
}

static const struct box *line_of(const struct body *body, size_t index)
{
	return box_at(body->work, body->work->details.items[index].line);
}

/* Whether a box around the block has a role, and is clear of the opening. */
static bool is_set_apart(const struct body_work *work, size_t index,
			 size_t opening, uint32_t roles)
{
	uint32_t holder = work->details.items[opening].holder;
	uint32_t box = work->details.items[index].line;

	for (; !box_contains(work, box, holder);
	     box = box_at(work, box)->parent)
		if (box_at(work, box)->roles & roles)
			return box_at(work, box)->joint != box;
	return false;
}

static void drop_set_apart(struct body *body, uint32_t roles, float sure)
{
	struct block *blocks = body->blocks.items;
	size_t opening = body->work->headline;

	while (opening < body->blocks.count && !blocks[opening].kept)
		opening++;
	for (size_t i = 0;
	     opening < body->blocks.count && i < body->blocks.count; i++)
		if (blocks[i].kept && blocks[i].score <= sure &&
		    is_set_apart(body->work, i, opening, roles))
			blocks[i].kept = false;
}

static bool is_plain(const struct block *block, unsigned barred)
{
	return !(block->flags & barred) && block->link_size <= block->size / 3;
}

/* Whether two blocks are paragraphs, items or rows side by side. */
static bool are_alike(const struct body *body, size_t one, size_t other)
{
	return line_of(body, one)->path == line_of(body, other)->path;
}

static bool is_item(enum tag tag)
{
	return tag == TAG_LI || tag == TAG_TR || tag == TAG_TD ||
	       tag == TAG_DT || tag == TAG_DD || tag == TAG_PRE;
}

static bool belongs_between(const struct body *body, size_t index,
			    size_t before, size_t after)
{
	const struct box *line = line_of(body, index);
	float score = body->blocks.items[index].score;
	int alike =
		are_alike(body, index, before) + are_alike(body, index, after);

	if (is_item(line->tag) && alike)
		return score > LEAST_SCORE;
	if (after - before - 1 > HOLE_BLOCKS)
		return false;
	if (tag_has(line->tag, TRAIT_HEADING) || line->tag == TAG_PRE)
		return score > HOLE_SCORE && index + 1 == after;
	/* Text that lost its <p> lies directly in the box of the paragraphs. */
	if (line == box_at(body->work, line_of(body, before)->parent) &&
	    line_of(body, before)->tag == TAG_P)
		return score > HOLE_SCORE / 2;
	return alike == 2 && score > HOLE_SCORE;
}

/* A reader minds a missing line far more than a stray one. */
static void fill_holes(struct body *body, unsigned barred)
{
	struct block *blocks = body->blocks.items;
	size_t before = SIZE_MAX;

	for (size_t after = 0; after < body->blocks.count; after++) {
		if (!blocks[after].kept)
			continue;
		for (size_t i = before + 1; before != SIZE_MAX && i < after;
		     i++)
			blocks[i].kept =
				is_plain(&blocks[i], barred) &&
				belongs_between(body, i, before, after);
		before = after;
	}
}

/* Pages repeat text for other screens, in pull quotes and in replies. */
static void drop_repeats(struct body *body)
{
	for (size_t i = 0; i < body->blocks.count; i++) {
		struct block *block = &body->blocks.items[i];
		uint32_t twin = body->work->details.items[i].twin;

		if (twin != i && block->size > LONG_SIZE &&
		    body->blocks.items[twin].kept &&
		    line_of(body, i)->tag != TAG_PRE)
			block->kept = false;
	}
}

/* They head what follows the article. */
static void drop_last_headings(struct body *body)
{
	for (size_t i = body->blocks.count; i-- > body->work->start + 1;) {
		struct block *block = &body->blocks.items[i];

		if (block->kept &&
		    (block->size > LONG_SIZE ||
		     !tag_has(line_of(body, i)->tag, TRAIT_HEADING)))
			break;
		block->kept = false;
	}
}

void choose_blocks(struct body *body)
{
	unsigned barred = barred_flags(body);
	bool is_article = body->work->kinds[KIND_ARTICLE] > 0.5F;
	/* Neighbours err together, which in trials called for a lower cut. */
	float cut = best_cut(body, barred) * (is_article ? 0.9F : 0.75F);

	vector_each(block, &body->blocks)
		block->kept = block->score >= MAXIMUM(cut, LEAST_SCORE) &&
			      !(block->flags & barred);
	drop_set_apart(body, ROLE(CONSENT), 1);
	if (is_article)
		drop_set_apart(body, ROLE(COMMENT) | ROLE(RELATED),
			       APART_SCORE);
	fill_holes(body, barred);
	drop_repeats(body);
	if (is_article)
		drop_last_headings(body);
}
