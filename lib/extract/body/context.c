/* What the first scores of all blocks say about each one. */
#include "extract/body/body_work.h"

#define SURE_SCORE 0.6F
#define SURE_SIZE 60

static float mass_of(const struct block *block)
{
	return block->score * (float)block->size;
}

static void add_masses(struct body *body)
{
	struct body_work *work = body->work;

	work->top_score = 0;
	for (size_t i = 0; i < body->blocks.count; i++) {
		const struct block *block = &body->blocks.items[i];
		const struct body_detail *detail = &work->details.items[i];
		const struct box *line = box_at(work, detail->line);
		float mass = mass_of(block);

		box_at(work, detail->holder)->totals.mass += mass;
		box_at(work, detail->holder)->totals.prices +=
			detail->prices && block->size < SHORT_SIZE;
		work->groups.items[line->path].totals.mass += mass;
		work->groups.items[line->tag_path].totals.mass += mass;
		work->top_score = MAXIMUM(work->top_score, block->score);
	}
	for (size_t i = work->boxes.count - 1; i; i--) {
		const struct box *box = box_at(work, i);

		box_at(work, box->parent)->totals.mass += box->totals.mass;
		box_at(work, box->parent)->totals.prices += box->totals.prices;
	}
}

/* The core is the box that, taken whole, would have the best expected F1. */
static void find_core(struct body_work *work)
{
	float mass = box_at(work, 0)->totals.mass;

	work->core = 0;
	work->core_fit = 0;
	for (uint32_t i = 1; i < work->boxes.count; i++) {
		const struct body_totals *totals = &box_at(work, i)->totals;
		float fit = 2 * totals->mass / (mass + (float)totals->size + 1);

		if (fit >= work->core_fit) {
			work->core_fit = fit;
			work->core = i;
		}
	}
	for (uint32_t i = 1; i < work->boxes.count; i++) {
		struct box *box = box_at(work, i);

		box->branch = box_contains(work, box->parent, work->core)
				      ? i
				      : box_at(work, box->parent)->branch;
	}
}

static void pass_block(struct body_side *side, const struct body *body,
		       size_t index)
{
	const struct block *block = &body->blocks.items[index];
	float size = (float)block->size;

	side->near += (block->score - side->near) * size / (size + 100);
	side->far += (block->score - side->far) * size / (size + 1000);
	side->mass += mass_of(block);
	if (block->score > SURE_SCORE && block->size > SURE_SIZE)
		side->sure = (uint32_t)index + 1;
}

static void look_both_ways(struct body *body)
{
	struct body_context *contexts = body->work->contexts.items;
	size_t count = body->blocks.count;
	struct body_side behind = {0}, ahead = {0};

	for (size_t i = 0; i < count; i++) {
		contexts[i].behind = behind;
		pass_block(&behind, body, i);
		contexts[count - 1 - i].ahead = ahead;
		pass_block(&ahead, body, count - 1 - i);
	}
}

/* The block with which some likely text has followed the headline. */
static void find_start(struct body *body)
{
	struct body_work *work = body->work;
	float mass = box_at(work, 0)->totals.mass;
	float wanted = MINIMUM(mass / 4, 400);
	size_t at = work->headline ? work->headline - 1 : 0;

	if (!body->blocks.count || work->contexts.items[at].ahead.mass < wanted)
		at = 0;
	for (; at + 1 < body->blocks.count; at++) {
		wanted -= mass_of(&body->blocks.items[at]);
		if (wanted <= 0)
			break;
	}
	work->start = (uint32_t)at;
}

static void pass_barriers(float *barriers, const struct body *body,
			  size_t index)
{
	const struct block *block = &body->blocks.items[index];
	const struct body_detail *detail = &body->work->details.items[index];
	bool is_comment =
		detail->text_roles & TEXT_ROLE(COMMENT) ||
		box_at(body->work, detail->line)->roles & ROLE(COMMENT);
	const uint8_t *around =
		body->work->lineages.items[detail->holder].roles;

	barriers[BARRIER_FIELD] += detail->fields;
	if (block->score > 0.3F)
		return;
	barriers[BARRIER_WASTE] += (float)block->size;
	barriers[BARRIER_TEASER] += block_is_teaser(block);
	barriers[BARRIER_COMMENT] += is_comment;
	barriers[BARRIER_FOOT] += (uint8_t)(around[ROLE_TOPICS] - 1) < 20 ||
				  (uint8_t)(around[ROLE_SHARE] - 1) < 20 ||
				  (uint8_t)(around[ROLE_FOOTER] - 1) < 20;
	barriers[BARRIER_HEADING] += detail->heading == index;
}

static void count_barriers(struct body *body)
{
	struct body_context *contexts = body->work->contexts.items;
	float barriers[BARRIER_COUNT] = {0};

	for (size_t i = 0; i < body->blocks.count; i++) {
		memcpy(contexts[i].barriers, barriers, sizeof barriers);
		pass_barriers(barriers, body, i);
	}
}

static bool sets_topic(const struct block *block)
{
	return block->score > SURE_SCORE;
}

static void count_topics(struct body *body)
{
	struct body_work *work = body->work;

	memset(work->topics, 0, sizeof work->topics);
	for (size_t i = 0; i < body->blocks.count; i++) {
		const struct body_detail *detail = &work->details.items[i];

		if (!sets_topic(&body->blocks.items[i]))
			continue;
		for (size_t t = 0; t < detail->topic_count; t++)
			work->topics[detail->topics[t]] +=
				work->topics[detail->topics[t]] < UINT8_MAX;
	}
}

void context_gather(struct body *body)
{
	add_masses(body);
	find_core(body->work);
	look_both_ways(body);
	find_start(body);
	count_barriers(body);
	count_topics(body);
}

static uint8_t feature_of_score(float score)
{
	return (uint8_t)(score * 255);
}

/* The mean score of the other blocks, and their share of the likely text. */
static inline void put_others(struct feature_row *row,
			      const struct body_totals *totals,
			      const struct block *block, float page_mass)
{
	float mass = MAXIMUM(totals->mass - mass_of(block), 0);

	FEATURE(row, "others_score",
		feature_of_share(mass, (float)(totals->size - block->size)));
	FEATURE(row, "share_of_mass",
		feature_of_share(totals->mass, page_mass));
}

static inline void put_sure(struct feature_row *row, const struct body *body,
			    size_t index, uint32_t sure)
{
	const struct body_work *work = body->work;
	size_t other = sure ? sure - 1 : index;
	size_t early = MINIMUM(index, other), late = MAXIMUM(index, other);
	const struct body_detail *details = work->details.items;
	const struct box *own = box_at(work, details[index].line);
	const struct box *line = box_at(work, details[other].line);
	uint32_t around = box_around(work, other);

	FEATURE(row, "blocks_away",
		sure ? feature_of_count((float)(late - early)) : 255);
	FEATURE(row, "nodes_away",
		sure ? feature_of_count((float)(body->blocks.items[late].first -
						body->blocks.items[early].end))
		     : 255);
	FEATURE(row, "kinship",
		sure ? 1 + box_contains(work, around, details[index].holder) +
				(own->parent == line->parent) +
				(own->path == line->path)
		     : 0);
	FEATURE(row, "depth_change",
		feature_of_offset((float)(line->depth - own->depth)));
}

/* 0 beyond either end of the page. */
static inline uint8_t score_at(const struct body *body, size_t index)
{
	return index < body->blocks.count
		       ? feature_of_score(body->blocks.items[index].score)
		       : 0;
}

static inline void put_side(struct feature_row *row, const struct body *body,
			    size_t index, const struct body_side *side,
			    int step)
{
	FEATURE(row, "score_1", score_at(body, index + step));
	FEATURE(row, "score_2", score_at(body, index + step + step));
	FEATURE(row, "near_score", feature_of_score(side->near));
	FEATURE(row, "far_score", feature_of_score(side->far));
	FEATURE(row, "mass", feature_of_count(side->mass));
	FEATURE(row, "share_of_mass",
		feature_of_share(side->mass,
				 box_at(body->work, 0)->totals.mass));
	FEATURE_GROUP("sure", put_sure(row, body, index, side->sure));
}

static inline void put_topics(struct feature_row *row, const struct body *body,
			      size_t index)
{
	const struct body_detail *detail = &body->work->details.items[index];
	bool own = sets_topic(&body->blocks.items[index]);
	unsigned shared = 0;

	for (size_t t = 0; t < detail->topic_count; t++)
		shared += body->work->topics[detail->topics[t]] > own;
	FEATURE(row, "shared_topics", shared);
}

/* How the block stands to the body's start, and to the box that holds it. */
static inline void put_start(struct feature_row *row, const struct body *body,
			     size_t index)
{
	const struct body_work *work = body->work;
	const struct body_context *context = &work->contexts.items[index];
	const struct body_context *start = &work->contexts.items[work->start];
	const struct body_detail *details = work->details.items;
	const struct box *own = box_at(work, details[index].line);
	const struct box *line = box_at(work, details[work->start].line);
	uint32_t around = box_around(work, work->start);
	float lag = body->blocks.items[work->start].score -
		    body->blocks.items[index].score;
	unsigned steps = 0;

	FEATURE_EACH(
		row, i, BARRIER_WASTE, BARRIER_COUNT,
		feature_of_offset(context->barriers[i] - start->barriers[i]));
	FEATURE(row, "kinship",
		(own->path == line->path) + (own->tag_path == line->tag_path));
	for (; steps < 6 && !box_contains(work, around, details[index].holder);
	     steps++)
		around = box_at(work, around)->wider;
	FEATURE(row, "levels_away", steps);
	FEATURE(row, "joint_score",
		feature_of_share(box_at(work, around)->totals.mass,
				 (float)box_at(work, around)->totals.size));
	FEATURE(row, "score_lag", feature_of_score(MAXIMUM(lag, 0)));
}

static inline void put_core(struct feature_row *row, const struct body *body,
			    size_t index)
{
	const struct body_work *work = body->work;
	uint32_t holder = work->details.items[index].holder;
	const struct box *core = box_at(work, work->core);
	const struct box *branch = box_at(work, box_at(work, holder)->branch);
	const struct box *fork = box_at(work, branch->parent);

	FEATURE(row, "side",
		box_contains(work, work->core, holder) ? 1
		: branch->node < core->node            ? 0
						       : 2);
	FEATURE(row, "branch_blocks",
		feature_of_count((float)branch->totals.count));
	FEATURE(row, "branch_score",
		feature_of_share(branch->totals.mass,
				 (float)branch->totals.size));
	FEATURE(row, "branch_mass",
		feature_of_share(branch->totals.mass, core->totals.mass));
	FEATURE(row, "branch_inner_weight",
		feature_of_weight(branch->meaning.inner));
	FEATURE(row, "levels_away",
		feature_of_count((float)(core->depth - fork->depth)));
	FEATURE(row, "fork_score",
		feature_of_share(fork->totals.mass, (float)fork->totals.size));
	FEATURE(row, "fit", feature_of_score(work->core_fit) & ~7);
}

/* On a product's page, what lies among many prices is for other products. */
static inline void put_goods(struct feature_row *row, const struct body *body,
			     size_t index)
{
	const struct body_work *work = body->work;
	uint32_t holder = detail_at(body, index)->holder;
	const struct box *item =
		box_at(work, work->lineages.items[holder].item);
	const struct box *list = box_at(work, item->wider);
	const struct box *joint = box_at(work, box_at(work, holder)->joint);

	FEATURE(row, "item_prices", item->totals.prices);
	FEATURE(row, "list_prices", list->totals.prices);
	FEATURE(row, "joint_prices", joint->totals.prices);
	FEATURE(row, "list_share_of_mass",
		feature_of_share(list->totals.mass,
				 box_at(work, 0)->totals.mass));
	FEATURE_EACH(row, type, PAGE_PRODUCT, PAGE_WALL,
		     feature_of_weight(work->type_weights[type]) & ~7);
}

void features_of_context(struct feature_row *to, const struct body *body,
			 size_t index)
{
	const struct body_work *work = body->work;
	const struct block *block = &body->blocks.items[index];
	const struct body_context *context = &work->contexts.items[index];
	const struct body_detail *detail = &work->details.items[index];
	const struct box *line = box_at(work, detail->line);
	const struct box *box = box_at(work, box_around(work, index));
	const struct box *wider = box_at(work, box->wider);
	const struct box *widest = box_at(work, wider->wider);
	float mass = box_at(work, 0)->totals.mass;
	struct feature_row row;

	features_of_block(to, body, index);
	row = *to;
	FEATURE(&row, "first_odds",
		feature_of_weight((int)(context->odds * 32)));
	FEATURE(&row, "share_of_top_score",
		feature_of_share(block->score, work->top_score));

	FEATURE(&row, "page_mass", feature_of_count(mass) & ~3);
	FEATURE(&row, "original_score",
		detail->twin == index
			? 0
			: feature_of_score(
				  body->blocks.items[detail->twin].score));
	FEATURE_GROUP("box1", put_others(&row, &box->totals, block, mass));
	FEATURE_GROUP("box2", put_others(&row, &wider->totals, block, mass));
	FEATURE_GROUP("box3", put_others(&row, &widest->totals, block, mass));
	FEATURE_GROUP("same_names",
		      put_others(&row, &work->groups.items[line->path].totals,
				 block, mass));
	FEATURE_GROUP("same_tags",
		      put_others(&row,
				 &work->groups.items[line->tag_path].totals,
				 block, mass));
	FEATURE_GROUP("behind",
		      put_side(&row, body, index, &context->behind, -1));
	FEATURE_GROUP("ahead", put_side(&row, body, index, &context->ahead, 1));
	FEATURE(&row, "heading_score",
		feature_of_score(body->blocks.items[detail->heading].score));
	put_topics(&row, body, index);
	FEATURE_GROUP("goods", put_goods(&row, body, index));
	FEATURE_GROUP("start", put_start(&row, body, index));
	FEATURE_GROUP("core", put_core(&row, body, index));
	*to = row;
}
