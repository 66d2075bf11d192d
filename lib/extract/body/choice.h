/* What the rules that mend the models' choice of blocks share. */
#ifndef WASH_CHOICE_H
#define WASH_CHOICE_H

#include "extract/body/body_work.h"

#define LONG_SIZE 100 /* of a block that is no label, refrain or heading */
#define ANNOUNCEMENT_SIZE 44 /* as of "You may also like these:" */

/* A rule adds nothing to the story that has one of these. */
#define BOILERPLATE_ROLES                                                      \
	(ROLE(RELATED) | ROLE(SHARE) | ROLE(MENU) | ROLE(ADVERT) |             \
	 ROLE(APPEAL) | ROLE(CONSENT) | ROLE(DIALOG) | ROLE(COMMENT) |         \
	 ROLE(FOOTER) | ROLE(BYLINE) | ROLE(TOPICS))

/* The blocks from `first` up to `end`. */
struct block_range {
	uint32_t first, end;
};

static inline struct block_range blocks_of(const struct body *body,
					   uint32_t index)
{
	const struct box *box = box_at(body->work, index);
	uint32_t first = box->first_block;

	/* An inline element may open in the middle of a block. */
	if (box->totals.count && body->blocks.items[first].first < box->node)
		first++;
	return (struct block_range){first, first + box->totals.count};
}

/* The first box that is neither this one nor inside it. */
static inline uint32_t box_after(const struct body_work *work, uint32_t index)
{
	uint32_t next = index + 1;

	while (next < work->boxes.count && box_at(work, next)->parent >= index)
		next++;
	return next;
}

static inline const struct box *line_of(const struct body *body, size_t index)
{
	return box_at(body->work, detail_at(body, index)->line);
}

static inline bool block_is_heading(const struct body *body, size_t index)
{
	return tag_has(line_of(body, index)->tag, TRAIT_HEADING);
}

/* Whether no rule may keep it. */
static inline bool block_is_barred(const struct body *body, size_t index)
{
	return body->blocks.items[index].flags & body->work->barred;
}

/* False beyond either end of the page. */
static inline bool block_is_kept(const struct body *body, size_t index)
{
	return index < body->blocks.count && body->blocks.items[index].kept;
}

/* choose.c */

/* Keeps all but the barred blocks and the buttons. */
void choice_keep(struct body *body, struct block_range blocks);

/* The roles of the boxes around a block that are not around `other` too. */
role_set choice_roles_apart(const struct body *body, size_t index,
			    size_t other);

/* The STORY_ROLEs of a box's class and id. This takes a while. */
role_set choice_story_roles(const struct body_work *work, uint32_t box);

/* story_end.c */
void story_bar_others(struct body *body);
void story_drop_insets(struct body *body);

/* units.c */
void units_keep_whole(struct body *body);

/* sections.c */
void sections_mend(struct body *body);

/* manual.c */
void manual_keep_content(struct body *body);

/* paywall.c */
bool paywall_cuts_story(const struct body *body);

#endif
