/* Turns the blocks' scores into a choice. */
#include "extract/body/choice.h"
#include "page/heading_ids.h"

#define LEVELS 64
#define HEAVIEST 4000 /* so that one huge block does not set the cut */
#define LEAST_SCORE 0.03F
#define HOLE_SCORE 0.2F /* for a block with kept ones on both sides */
#define HOLE_BLOCKS 2
#define APART_SCORE 0.8F /* for what an article calls comments or related */

static float weight_of(const struct block *block)
{
	return (float)MINIMUM(block->size, HEAVIEST);
}

/* Hidden text counts only where it is much of the body, as behind "more". */
static unsigned barred_flags(const struct body *body)
{
	const unsigned always = BLOCK_HEADLINE | BLOCK_CAPTION | BLOCK_APART;
	float hidden = 0, all = 0;

	vector_each(block, &body->blocks) {
		float mass = block->score * weight_of(block);

		all += mass;
		hidden += block->flags & BLOCK_HIDDEN ? mass : 0;
	}
	if (hidden > all / 2 || (hidden > all / 5 && hidden > 5 * LONG_SIZE))
		return always;
	return always | BLOCK_HIDDEN;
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

void choice_keep(struct body *body, struct block_range blocks)
{
	for (size_t i = blocks.first; i < blocks.end; i++)
		body->blocks.items[i].kept |=
			!block_is_barred(body, i) &&
			!(body->blocks.items[i].flags & BLOCK_CONTROL);
}

role_set choice_roles_apart(const struct body *body, size_t index, size_t other)
{
	const struct body_work *work = body->work;
	uint32_t holder = detail_at(body, other)->holder;
	role_set roles = 0;

	for (uint32_t box = detail_at(body, index)->line;
	     !box_contains(work, box, holder); box = box_at(work, box)->parent)
		roles |= box_at(work, box)->roles;
	return roles;
}

role_set choice_story_roles(const struct body_work *work, uint32_t box)
{
	const struct document *document = work->document;
	node_id node = box_at(work, box)->node;
	span id = html_raw_attribute(document, node, "id");

	if (id.size && id_is_from_heading(document, node, id))
		id = NO_SPAN;
	return roles_of_name(PART_STORY_ROLE, id) |
	       roles_of_name(PART_STORY_ROLE,
			     html_raw_attribute(document, node, "class"));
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

/* A heading, or a question that serves as one. */
static bool opens_section(const struct body *body, size_t index)
{
	enum tag tag = line_of(body, index)->tag;

	return block_is_heading(body, index) || tag == TAG_DT ||
	       tag == TAG_SUMMARY ||
	       (detail_at(body, index)->ending == MARK_QUESTION &&
		body->blocks.items[index].size <= LONG_SIZE);
}

/*
 * Pages repeat text for other screens, in pull quotes and in replies. But the
 * same paragraph under a new heading, as in a FAQ, is part of that section.
 */
static void drop_repeats(struct body *body)
{
	size_t heading = 0;

	for (size_t i = 0; i < body->blocks.count; i++) {
		struct block *block = &body->blocks.items[i];
		uint32_t twin = body->work->details.items[i].twin;

		if (opens_section(body, i))
			heading = block->kept && twin == i ? i : 0;
		if (twin == i || block->size <= LONG_SIZE ||
		    !body->blocks.items[twin].kept ||
		    line_of(body, i)->tag == TAG_PRE)
			continue;
		block->kept = heading > twin && are_alike(body, i, twin) &&
			      !block_is_barred(body, i) &&
			      (block->kept || block_is_kept(body, i - 1));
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
	/* Shares of the best cut, from trials: neighbours err together. */
	static const float cuts[PAGE_TYPE_COUNT] = {
		[PAGE_ARTICLE] = 0.9F,        [PAGE_FORUM] = 0.85F,
		[PAGE_PRODUCT] = 1.1F,        [PAGE_LISTING] = 0.6F,
		[PAGE_DOCUMENTATION] = 0.75F, [PAGE_OTHER] = 0.7F,
	};
	bool is_article = body->type == PAGE_ARTICLE;
	unsigned barred = body->work->barred = barred_flags(body);

	if (is_article)
		story_bar_others(body);
	float cut = best_cut(body, barred) * cuts[body->type];

	vector_each(block, &body->blocks)
		block->kept = block->score >= MAXIMUM(cut, LEAST_SCORE) &&
			      !(block->flags & barred);
	/* A page that may be a forum keeps the comments that score well. */
	drop_set_apart(body,
		       ROLE(CONSENT) | (body->work->kinds[KIND_ARTICLE] == 1
						? ROLE(COMMENT)
						: 0),
		       1);
	if (is_article) {
		drop_set_apart(body, ROLE(COMMENT) | ROLE(RELATED),
			       APART_SCORE);
		story_drop_insets(body);
	}
	fill_holes(body, barred);
	drop_repeats(body);
	units_keep_whole(body);
	if (is_article)
		drop_last_headings(body);
	sections_mend(body);
	if (body->type == PAGE_DOCUMENTATION)
		manual_keep_content(body);
}
