/* In a manual one element holds the content, and all that is in it is kept. */
#include "extract/body/choice.h"

#define FRAME_ROLES                                                            \
	(ROLE(MENU) | ROLE(HEADER) | ROLE(FOOTER) | ROLE(ASIDE) |              \
	 ROLE(SHARE) | ROLE(ADVERT) | ROLE(APPEAL) | ROLE(CONSENT) |           \
	 ROLE(FORM) | ROLE(COMMENT))

/* The smallest box around the likely text and the headline. */
static uint32_t likely_box(const struct body *body)
{
	const struct body_work *work = body->work;
	uint32_t box = work->core;

	if (work->headline)
		box = box_at(work, box)->joint;
	return box;
}

/* Markup may name a wider one, which has a list of contents or members too. */
static uint32_t content_box(const struct body *body)
{
	const struct body_work *work = body->work;
	uint32_t likely = likely_box(body);

	for (uint32_t box = likely; box; box = box_at(work, box)->parent)
		if (box_at(work, box)->roles & ROLE(MAIN) ||
		    box_at(work, box)->tag == TAG_ARTICLE)
			return box;
	uint32_t next = box_after(work, likely);

	/* A title page may be followed by its table of contents. */
	if (next < work->boxes.count &&
	    choice_story_roles(work, next) & STORY_ROLE(CONTENTS))
		return box_at(work, next)->parent;
	while (box_at(work, likely)->totals.count < 2 && likely)
		likely = box_at(work, likely)->wider;
	return likely;
}

static bool is_frame(const struct body *body, uint32_t index)
{
	const struct body_work *work = body->work;
	const struct box *box = box_at(work, index);
	uint32_t likely = likely_box(body);
	bool is_inside = box_at(work, likely)->node > work->document->body &&
			 box_contains(work, likely, index);
	bool is_plainly = box->tag == TAG_NAV || box->tag == TAG_FORM ||
			  box->tag == TAG_FOOTER;
	/* Deeper in, such words are the manual's own subject. */
	bool is_named = box->roles & FRAME_ROLES &&
			box_contains(work, box->parent, work->core);

	if (!(is_plainly || is_named) || box->line != index ||
	    box->joint == index || box_contains(work, index, work->core) ||
	    tag_has(box->tag, TRAIT_HEADING) ||
	    box->totals.mass >= (float)box->totals.size / 2)
		return false;
	if (!is_inside)
		return true;
	/* Notes are asides, and a table of contents is a menu. */
	return (box->roles & FRAME_ROLES) != ROLE(ASIDE) &&
	       !(choice_story_roles(work, index) & STORY_ROLE(CONTENTS));
}

void manual_keep_content(struct body *body)
{
	const struct body_work *work = body->work;
	uint32_t content = content_box(body);
	struct block_range blocks = blocks_of(body, content);

	/* Each frame ends a run of blocks that are kept. */
	for (uint32_t i = content + 1, end = box_after(work, content);
	     i < end;) {
		if (!is_frame(body, i)) {
			i++;
			continue;
		}
		struct block_range frame = blocks_of(body, i);

		choice_keep(body,
			    (struct block_range){blocks.first, frame.first});
		blocks.first = frame.end;
		i = box_after(work, i);
	}
	choice_keep(body, blocks);
}
