/* Keeps what kept text needs: its headings, what it introduces, its notes. */
#include "extract/body/choice.h"
#include "page/notes.h"

#define INTRODUCTION_SIZE 24 /* anything shorter is a label, as "Share:" */
#define LISTICLE_ITEMS 3
#define NOTE_BLOCKS 8

static bool introduces(const struct body *body, size_t index)
{
	const struct block *block = &body->blocks.items[index];
	const struct body_detail *detail = detail_at(body, index);

	return block->kept && detail->ending == MARK_COLON &&
	       block->size >= INTRODUCTION_SIZE &&
	       !(block->size < ANNOUNCEMENT_SIZE &&
		 detail->text_roles & (TEXT_ROLE(RELATED) | TEXT_ROLE(APPEAL)));
}

/* It is the element that follows the sentence, under the same parent. */
static void keep_introduced(struct body *body, size_t index)
{
	const struct body_work *work = body->work;
	uint32_t own = detail_at(body, index)->line;
	uint32_t box = detail_at(body, index + 1)->line;
	role_set roles = choice_roles_apart(body, index + 1, index);

	if (roles & ROLE(QUOTE))
		roles &= ~(ROLE(SHARE) | ROLE(BYLINE));
	/* After a picture, it was the picture that was introduced. */
	if (roles & BOILERPLATE_ROLES || detail_at(body, index + 1)->pictures ||
	    block_is_heading(body, index + 1))
		return;
	if (box_contains(work, box, own)) {
		if (box == own)
			choice_keep(body,
				    (struct block_range){index + 1, index + 2});
		return;
	}
	while (!box_contains(work, box_at(work, box)->parent, own))
		box = box_at(work, box)->parent;
	const struct box *found = box_at(work, box);

	if ((found->parent == own ||
	     found->parent == box_around(work, index)) &&
	    (found->totals.count <= NOTE_BLOCKS ||
	     found->roles & (ROLE(LIST) | ROLE(TABLE))))
		choice_keep(body, blocks_of(body, box));
}

static bool is_plain_heading(const struct body *body, size_t index)
{
	const struct block *block = &body->blocks.items[index];

	return block_is_heading(body, index) && !block_is_barred(body, index) &&
	       !(block->flags & BLOCK_MENU) &&
	       detail_at(body, index)->twin >= body->work->headline;
}

/* A link such as [edit], in a wrapper that holds only it and the heading. */
static bool is_beside_heading(const struct body *body, size_t index,
			      size_t heading)
{
	const struct block *block = &body->blocks.items[index];
	uint32_t wrapper = box_around(body->work, heading);

	return !block->kept && block->link_size &&
	       block->size < INTRODUCTION_SIZE * 2 &&
	       box_at(body->work, wrapper)->totals.count == 2 &&
	       box_around(body->work, index) == wrapper;
}

static size_t next_shown(const struct body *body, size_t index)
{
	size_t heading = index;

	while (++index < body->blocks.count &&
	       (block_is_barred(body, index) ||
		is_beside_heading(body, index, heading)))
		;
	return index;
}

/* It leads to another page, and what follows it is not in its own box. */
static bool is_teasers_heading(const struct body *body, size_t index,
			       size_t next)
{
	const struct block *block = &body->blocks.items[index];

	return block->link_size > block->size / 2 &&
	       !box_contains(body->work, line_of(body, index)->parent,
			     detail_at(body, next)->holder);
}

/* From the end, so that a heading is kept for the one under it too. */
static void keep_headings(struct body *body, size_t first_kept)
{
	for (size_t i = body->blocks.count; i-- > first_kept;) {
		struct block *block = &body->blocks.items[i];

		if (block->kept || !is_plain_heading(body, i))
			continue;
		size_t next = next_shown(body, i);

		block->kept = block_is_kept(body, next) &&
			      !(choice_roles_apart(body, i, next) &
				BOILERPLATE_ROLES) &&
			      !is_teasers_heading(body, i, next);
	}
}

static bool heads_picture(const struct body *body, size_t index)
{
	const struct block *block = &body->blocks.items[index];

	return is_plain_heading(body, index) &&
	       index + 1 < body->blocks.count &&
	       detail_at(body, index + 1)->pictures &&
	       block->link_size < block->size / 2 &&
	       !(choice_roles_apart(body, index, body->work->headline - 1) &
		 (BOILERPLATE_ROLES | ROLE(ASIDE)));
}

/* An article may be nothing but pictures, each under a heading. */
static void keep_listicle(struct body *body)
{
	const struct body_work *work = body->work;
	uint32_t story = work->story;
	size_t count = 0, size = 0;

	if (!work->headline)
		return;
	if (!story)
		story = box_around(work, work->headline - 1);
	struct block_range blocks = blocks_of(body, story);

	for (size_t i = work->headline; i < blocks.end; i++)
		if (heads_picture(body, i)) {
			count++;
			size += body->blocks.items[i].size;
		}
	if (count < LISTICLE_ITEMS || size * 2 < body_kept_size(body))
		return;
	for (size_t i = work->headline; i < blocks.end; i++)
		body->blocks.items[i].kept |=
			is_plain_heading(body, i) &&
			!body->blocks.items[i].link_size &&
			(heads_picture(body, i) ||
			 block_is_kept(body, detail_at(body, i - 1)->heading));
}

static void keep_notes(struct body *body)
{
	const struct body_work *work = body->work;

	vector_each(box, &work->boxes) {
		if (box->tag != TAG_A || !block_is_kept(body, box->first_block))
			continue;
		node_id note = page_note_of(work->page, box->node).holder;

		if (note && work->box_of.items[note])
			choice_keep(body,
				    blocks_of(body, work->box_of.items[note]));
	}
}

void sections_mend(struct body *body)
{
	size_t first = 0;

	keep_listicle(body);
	while (first < body->blocks.count && !block_is_kept(body, first))
		first++;
	for (size_t i = first; i + 1 < body->blocks.count; i++)
		if (introduces(body, i) && !block_is_kept(body, i + 1))
			keep_introduced(body, i);
	keep_notes(body);
	if (body->type != PAGE_FORUM)
		keep_headings(body, first);
}
