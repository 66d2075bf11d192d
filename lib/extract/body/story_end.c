/* What reads like an article's text, and is not: other stories, and insets. */
#include "extract/body/choice.h"

#define STORY_PROSE 200
#define TERMS_SIZE_LIMIT 2000
#define GALLERY_PICTURES 3

static void bar(struct body *body, struct block_range blocks)
{
	for (size_t i = blocks.first; i < blocks.end; i++) {
		body->blocks.items[i].flags |= BLOCK_APART;
		body->blocks.items[i].kept = false;
	}
}

/* Whether the box opens with a heading that is as much a title as ours. */
static bool has_own_headline(const struct body *body, uint32_t box,
			     uint32_t story)
{
	const struct body_work *work = body->work;
	const struct box *ours = line_of(body, work->headline - 1);
	struct block_range blocks = blocks_of(body, box);
	size_t reach = work->headline - blocks_of(body, story).first + 2;

	for (size_t i = blocks.first; i < blocks.end && reach--; i++) {
		const struct box *line = line_of(body, i);
		bool is_named_alike =
			line->name - line->tag == ours->name - ours->tag &&
			line->name != line->tag;

		if (detail_at(body, i)->twin < work->headline &&
		    i >= work->headline)
			continue;
		if (block_is_heading(body, i) &&
		    (line->tag == ours->tag || is_named_alike ||
		     ((box_at(work, box)->tag == TAG_ARTICLE || box < story) &&
		      line->tag <= TAG_H2 &&
		      box_at(work, box)->path == box_at(work, story)->path)))
			return true;
	}
	return false;
}

/* The smallest box that is called a story, and has the headline and prose. */
static uint32_t story_box(const struct body_work *work)
{
	uint32_t box = work->home;

	while (box && !(box_at(work, box)->roles & ROLE(ARTICLE)))
		box = box_at(work, box)->parent;
	if (box || !(box_at(work, work->densest)->roles & ROLE(BODY)))
		return box;
	/* Else the one that has the headline and a box that is called a body.
	 */
	return work->home == work->densest ? 0 : work->home;
}

void story_bar_others(struct body *body)
{
	const struct body_work *work = body->work;
	uint32_t story = work->headline ? story_box(work) : 0;
	const struct box *ours = box_at(work, story);

	if (!story || ours->totals.mass < STORY_PROSE)
		return;
	for (uint32_t i = 1; i < work->boxes.count;) {
		const struct box *box = box_at(work, i);
		bool is_alike =
			box->tag == ours->tag &&
			(box->tag == TAG_ARTICLE || box->name == ours->name);

		if (i != story &&
		    (!is_alike || box->joint == i || !box->totals.count ||
		     !has_own_headline(body, i, story))) {
			i++;
			continue;
		}
		if (i != story)
			bar(body, blocks_of(body, i));
		i = box_after(work, i);
	}
}

struct tally {
	size_t kept, pictures;
};

static struct tally tally_of(const struct body *body, struct block_range blocks)
{
	struct tally tally = {0};

	for (size_t i = blocks.first; i < blocks.end; i++) {
		tally.kept +=
			block_is_kept(body, i) ? body->blocks.items[i].size : 0;
		tally.pictures += detail_at(body, i)->pictures;
	}
	return tally;
}

/* Slides that the story does not go on after are likely to be the story. */
static bool may_be_gallery(const struct body *body, struct block_range blocks,
			   struct tally own)
{
	size_t after = blocks.end;

	while (after < body->blocks.count && after < blocks.end + 4 &&
	       !block_is_kept(body, after))
		after++;
	return own.pictures >= GALLERY_PICTURES && block_is_kept(body, after) &&
	       body->blocks.items[after].size > LONG_SIZE;
}

static bool opens_with_terms(const struct body *body, size_t index)
{
	span start = span_head(block_text(body, index), 20);
	struct stems stems;

	stems.count = 0;
	return detail_at(body, index)->text_roles & TEXT_ROLE(TERMS) &&
	       stems_add_text(&stems, start) & TEXT_ROLE(TERMS);
}

static bool is_inset(const struct body *body, uint32_t index, size_t all)
{
	struct block_range blocks = blocks_of(body, index);
	struct tally own = tally_of(body, blocks);

	if (!own.kept || all < own.kept + STORY_PROSE)
		return false;
	bool is_last = body->work->contexts.items[blocks.end - 1].ahead.mass <
			       (float)all / 4 &&
		       own.kept < TERMS_SIZE_LIMIT;
	role_set wanted =
		(is_last ? STORY_ROLE(TERMS) : 0) |
		(may_be_gallery(body, blocks, own) ? STORY_ROLE(GALLERY) : 0);

	return (wanted && choice_story_roles(body->work, index) & wanted) ||
	       (is_last && opens_with_terms(body, blocks.first));
}

void story_drop_insets(struct body *body)
{
	const struct body_work *work = body->work;
	size_t all = body_kept_size(body);

	for (uint32_t i = 1; i < work->boxes.count;) {
		const struct box *box = box_at(work, i);
		bool is_asked = box->totals.count && box->totals.mass >= 10 &&
				box->joint != i && box->tag != TAG_LI &&
				(box->tag != TAG_P ||
				 detail_at(body, box->first_block)->text_roles &
					 TEXT_ROLE(TERMS)) &&
				!tag_has(box->tag, TRAIT_HEADING) &&
				box->first_block >= work->start;

		if (is_asked && is_inset(body, i, all)) {
			bar(body, blocks_of(body, i));
			i = box_after(work, i);
		} else {
			i++;
		}
	}
}
