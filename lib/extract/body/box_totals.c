/* Adds the blocks' measures up the tree, and hands the boxes' names down. */
#include "extract/body/body_work.h"

/* What a label or a menu item has, before any text counts as prose. */
#define LABEL_SIZE 30
#define HOME_PROSE 200
#define BOILERPLATE_WEIGHT (-160)
#define BOILERPLATE_LINK_WEIGHT (-80)

static void totals_add(struct body_totals *sum, const struct body_totals *part)
{
	sum->count += part->count;
	sum->size += part->size;
	sum->link_size += part->link_size;
	sum->teasers += part->teasers;
	sum->echoes += part->echoes;
	sum->prose += part->prose;
}

static uint32_t group_of(struct body_work *work, uint32_t path)
{
	uint32_t number = numbering_of(&work->numbering, stem_hash(path));

	if (number == work->groups.count)
		work->groups.items[work->groups.count++] =
			(struct body_group){0};
	work->groups.items[number].box_count++;
	return number;
}

static void group_boxes(struct body_work *work)
{
	numbering_reset(&work->numbering, work->boxes.count);
	vector_reserve(&work->groups, 2 * work->boxes.count);
	work->groups.count = 0;
	box_at(work, 0)->path = group_of(work, 0);
	box_at(work, 0)->tag_path = group_of(work, 1);
	for (uint32_t i = 1; i < work->boxes.count; i++) {
		struct box *box = box_at(work, i);
		const struct element *element =
			page_element(work->page, box->node);

		box->path = group_of(work, element->path);
		box->tag_path = group_of(work, element->tag_path);
		box->rank = work->groups.items[box->path].box_count - 1;
	}
}

static float prose_of(const struct block *block)
{
	float prose = (float)block->size - (float)block->link_size - LABEL_SIZE;

	if (prose < 0)
		return 0;
	return block->flags & BLOCK_HIDDEN ? prose / 4 : prose;
}

static void add_blocks(struct body *body)
{
	struct body_work *work = body->work;
	struct body_totals before = {0};

	for (size_t i = 0; i < body->blocks.count; i++) {
		const struct block *block = &body->blocks.items[i];
		struct body_detail *detail = &work->details.items[i];
		const struct box *line = box_at(work, detail->line);
		struct body_totals own = {
			.count = 1,
			.size = block->size,
			.link_size = block->link_size,
			.teasers = block_is_teaser(block),
			.echoes = work->details.items[detail->twin].copies > 1,
			.prose = prose_of(block)};

		detail->prose = own.prose;

		detail->prose_before = before.prose;
		totals_add(&before, &own);
		totals_add(&box_at(work, detail->holder)->totals, &own);
		totals_add(&work->groups.items[line->path].totals, &own);
		totals_add(&work->groups.items[line->tag_path].totals, &own);
	}
}

/* A heading like the headline may open the next article on the page. */
static void follow_headings(struct body *body)
{
	struct body_work *work = body->work;
	struct body_detail *details = work->details.items;
	uint32_t heading = 0, headline_name = 0;
	uint8_t rivals = 0;

	for (uint32_t i = 0; i < body->blocks.count; i++) {
		const struct box *line = box_at(work, details[i].line);

		if (i + 1 == work->headline) {
			heading = i;
			headline_name = line->name;
		} else if (tag_has(line->tag, TRAIT_HEADING)) {
			heading = i;
			rivals += headline_name && rivals < UINT8_MAX &&
				  (line->tag == TAG_H1 ||
				   line->name == headline_name);
		}
		details[i].heading = heading;
		details[i].rivals = rivals;
	}
}

static void add_boxes(struct body_work *work)
{
	for (size_t i = work->boxes.count - 1; i; i--) {
		const struct box *box = box_at(work, i);

		totals_add(&box_at(work, box->parent)->totals, &box->totals);
	}
	for (uint32_t i = 1; i < work->boxes.count; i++) {
		struct box *box = box_at(work, i);
		const struct box *parent = box_at(work, box->parent);

		box->wider = parent->totals.count > box->totals.count
				     ? box->parent
				     : parent->wider;
	}
}

/* Prose counts for the box around it, and half for the next. */
static void find_densest(struct body *body)
{
	struct body_work *work = body->work;
	struct body_detail *details = work->details.items;
	size_t count = body->blocks.count;
	float behind = 0, ahead = 0;

	for (size_t i = 0; i < count; i++) {
		struct box *around = box_at(work, box_around(work, i));
		struct body_detail *mirror = &details[count - 1 - i];

		around->density += details[i].prose;
		box_at(work, around->wider)->density += details[i].prose / 2;
		/* The 1 keeps the sums from fading into slow subnormals. */
		details[i].prose_behind = behind;
		behind = behind * 0.75F + details[i].prose + 1;
		mirror->prose_ahead = ahead;
		ahead = ahead * 0.75F + mirror->prose + 1;
	}
	work->densest = 0;
	for (uint32_t i = 1; i < work->boxes.count; i++)
		if (box_at(work, i)->density >
		    box_at(work, work->densest)->density)
			work->densest = i;
}

static int16_t add_weight(int sum, int weight)
{
	return (int16_t)MINIMUM(MAXIMUM(sum + weight, -9999), 9999);
}

static void descend_names(struct body_lineage *lineage, const struct box *box,
			  uint8_t share, bool is_apart)
{
	struct body_meaning meaning = box->meaning;

	for (uint32_t roles = box->roles; roles; roles &= roles - 1)
		lineage->roles[__builtin_ctz(roles)] = MAXIMUM(share, 1);
	lineage->sum = add_weight(lineage->sum, meaning.body);
	lineage->most = MAXIMUM(lineage->most, meaning.body);
	if (!is_apart)
		return;
	lineage->apart = add_weight(lineage->apart, meaning.body);
	lineage->inner = add_weight(lineage->inner, meaning.inner);
	lineage->least = MINIMUM(lineage->least, meaning.body);
	lineage->least_inner = MINIMUM(lineage->least_inner, meaning.inner);
}

static void descend(struct body_work *work, uint32_t index, uint32_t headline)
{
	struct box *box = box_at(work, index);
	struct body_lineage *lineage = &work->lineages.items[index];
	float page_size = (float)box_at(work, 0)->totals.size;
	uint8_t share = feature_of_share((float)box->totals.size, page_size);
	uint32_t repeats = work->groups.items[box->path].box_count;
	bool is_joint = box_contains(work, index, headline);

	*lineage = work->lineages.items[box->parent];
	box->joint = is_joint ? index : box_at(work, box->parent)->joint;
	lineage->steps += !is_joint && box->wider == box->parent &&
			  lineage->steps < UINT8_MAX;
	descend_names(lineage, box, share, !is_joint && share < 230);
	lineage->other_articles += box->tag == TAG_ARTICLE && !is_joint &&
				   lineage->other_articles < UINT8_MAX;
	if (box->totals.count < 2)
		return;
	lineage->density =
		MAXIMUM(lineage->density,
			feature_of_share(box->density,
					 box_at(work, work->densest)->density));
	/* It is alike to its siblings, and not merely to its cousins. */
	if (repeats >=
	    2 * work->groups.items[box_at(work, box->parent)->path].box_count)
		lineage->item = index;
}

/* Nearly half of all blocks are such, so passing them over saves much. */
static void find_boilerplate(struct body *body)
{
	struct body_work *work = body->work;

	for (size_t i = 0; i < body->blocks.count; i++) {
		const struct block *block = &body->blocks.items[i];
		struct body_detail *detail = &work->details.items[i];
		int weight = work->lineages.items[detail->holder].apart;

		detail->is_boilerplate = block->flags & BLOCK_MENU;
		detail->is_boilerplate |=
			block->flags & BLOCK_HIDDEN &&
			block->size < SHORT_SIZE &&
			box_at(work, box_around(work, i))->totals.prose <
				HOME_PROSE;
		detail->is_boilerplate |=
			block->size < SHORT_SIZE && detail->heading != i &&
			weight < (block->link_size == block->size
					  ? BOILERPLATE_LINK_WEIGHT
					  : BOILERPLATE_WEIGHT);
	}
}

static void find_home(struct body_work *work, uint32_t headline)
{
	work->story = work->home = headline;
	while (work->story && box_at(work, work->story)->tag != TAG_ARTICLE)
		work->story = box_at(work, work->story)->parent;
	while (work->home &&
	       box_at(work, work->home)->totals.prose < HOME_PROSE)
		work->home = box_at(work, work->home)->parent;
}

void boxes_total(struct body *body)
{
	struct body_work *work = body->work;
	uint32_t headline = 0;

	group_boxes(work);
	add_blocks(body);
	add_boxes(work);
	follow_headings(body);
	find_densest(body);
	if (work->headline)
		headline = work->details.items[work->headline - 1].holder;
	vector_reserve(&work->lineages, work->boxes.count);
	work->lineages.items[0] = (struct body_lineage){0};
	for (uint32_t i = 1; i < work->boxes.count; i++)
		descend(work, i, headline);
	find_boilerplate(body);
	find_home(work, headline);
}
