/* What the decision trees are told of a block. */
#include "extract/body/body_work.h"

/* In rising order of how often their text is body. */
static const uint8_t tag_ranks[TAG_COUNT] = {
	[TAG_LI] = 1,   [TAG_DT] = 2,          [TAG_DD] = 2, [TAG_H1] = 3,
	[TAG_H6] = 4,   [TAG_H5] = 4,          [TAG_H4] = 5, [TAG_H3] = 6,
	[TAG_H2] = 7,   [TAG_TH] = 8,          [TAG_TD] = 8, [TAG_TR] = 9,
	[TAG_PRE] = 10, [TAG_BLOCKQUOTE] = 11, [TAG_P] = 12,
};

static inline void put_totals(struct feature_row *row,
			      const struct body_totals *totals,
			      const struct body_totals *page)
{
	FEATURE(row, "blocks", feature_of_count((float)totals->count));
	FEATURE(row, "share_of_prose",
		feature_of_share(totals->prose, page->prose));
	FEATURE(row, "prose_density",
		feature_of_share(totals->prose, (float)totals->size));
	FEATURE(row, "link_density",
		feature_of_share((float)totals->link_size,
				 (float)totals->size));
}

static inline void put_sizes(struct feature_row *row, const struct block *block)
{
	FEATURE(row, "size", feature_of_count((float)block->size));
	FEATURE(row, "link_density",
		feature_of_share((float)block->link_size, (float)block->size));
}

/* The block itself stands in for a neighbour that it lacks. */
static size_t neighbour(const struct body *body, size_t index, int offset)
{
	return index + offset < body->blocks.count ? index + offset : index;
}

/* The sizes of text and links alone, with no words or names. */
static void put_density(struct feature_row *to, const struct body *body,
			size_t index)
{
	const struct body_work *work = body->work;
	const struct block *blocks = body->blocks.items;
	const struct block *block = &blocks[index];
	const struct body_detail *detail = &work->details.items[index];
	const struct body_totals *page = &box_at(work, 0)->totals;
	const struct box *line = box_at(work, detail->line);
	const struct box *box = box_at(work, box_around(work, index));
	const struct box *wider = box_at(work, box->wider);
	const struct box *widest = box_at(work, wider->wider);
	struct feature_row row = *to;

	put_sizes(&row, block);
	FEATURE(&row, "nodes",
		feature_of_count((float)(block->end - block->first)));
	FEATURE(&row, "links", detail->links);
	FEATURE_GROUP("previous",
		      put_sizes(&row, &blocks[neighbour(body, index, -1)]));
	FEATURE_GROUP("next",
		      put_sizes(&row, &blocks[neighbour(body, index, 1)]));
	FEATURE(&row, "prose_behind", feature_of_count(detail->prose_behind));
	FEATURE(&row, "prose_ahead", feature_of_count(detail->prose_ahead));
	FEATURE(&row, "prose_share_before",
		feature_of_share(detail->prose_before, page->prose));
	FEATURE(&row, "prose_around", feature_of_count(box->totals.prose));
	FEATURE_GROUP("box1", put_totals(&row, &box->totals, page));
	FEATURE_GROUP("box2", put_totals(&row, &wider->totals, page));
	FEATURE_GROUP("box3", put_totals(&row, &widest->totals, page));
	FEATURE_GROUP(
		"same_names",
		put_totals(&row, &work->groups.items[line->path].totals, page));
	FEATURE_GROUP("same_tags",
		      put_totals(&row,
				 &work->groups.items[line->tag_path].totals,
				 page));
	FEATURE(&row, "best_around",
		work->lineages.items[detail->holder].density);
	FEATURE(&row, "around",
		feature_of_share(box->density,
				 box_at(work, work->densest)->density));
	FEATURE(&row, "page_prose", feature_of_count(page->prose));
	*to = row;
}

static inline void put_text(struct feature_row *row, const struct block *block,
			    const struct body_detail *detail)
{
	float size = (float)block->size, sample = MINIMUM(size, 1024);

	FEATURE(row, "words",
		feature_of_count((float)detail->spaces +
				 (float)detail->wide / 2));
	FEATURE(row, "stops", detail->stops);
	FEATURE(row, "commas", detail->commas);
	FEATURE(row, "digits", feature_of_share(detail->digits, sample));
	FEATURE(row, "capitals", feature_of_share(detail->capitals, sample));
	FEATURE(row, "ideographs", feature_of_share(detail->wide, sample));
	FEATURE(row, "bold", feature_of_share((float)detail->bold_size, size));
	FEATURE(row, "italic",
		feature_of_share((float)detail->italic_size, size));
	FEATURE(row, "control",
		feature_of_share((float)detail->control_size, size));
	FEATURE(row, "has_price", detail->prices > 0);
	FEATURE(row, "opening", detail->opening);
	FEATURE(row, "ending", detail->ending);
	FEATURE(row, "body_weight", feature_of_weight(detail->meaning.body));
	FEATURE(row, "inner_weight", feature_of_weight(detail->meaning.inner));
	FEATURE(row, "share_in_title",
		feature_of_share(detail->in_title, detail->stem_count));
	FEATURE(row, "share_in_description",
		feature_of_share(detail->in_description, detail->stem_count));
	FEATURE(row, "stems_in_description", detail->in_description);
	FEATURE(row, "stems_in_site", detail->in_site);
	FEATURE(row, "opens_linked", detail->opens_linked);
	FEATURE(row, "ends_linked", detail->ends_linked);
	FEATURE(row, "words_of_appeal",
		!!(detail->text_roles & TEXT_ROLE(APPEAL)));
	FEATURE(row, "words_of_related",
		!!(detail->text_roles & TEXT_ROLE(RELATED)));
	FEATURE(row, "words_of_terms",
		!!(detail->text_roles & TEXT_ROLE(TERMS)));
	FEATURE(row, "words_of_byline",
		!!(detail->text_roles & TEXT_ROLE(BYLINE)));
}

/* What lies between two blocks, and how the other one reads. */
static inline void put_neighbour(struct feature_row *row,
				 const struct body *body, size_t index,
				 int offset)
{
	const struct body_work *work = body->work;
	size_t other = neighbour(body, index, offset);
	size_t early = MINIMUM(index, other), late = MAXIMUM(index, other);
	const struct body_detail *details = work->details.items;
	const struct box *own = box_at(work, details[index].line);
	const struct box *line = box_at(work, details[other].line);
	node_id from = body->blocks.items[early].end;
	node_id to = body->blocks.items[late].first;

	FEATURE(row, "nodes_between",
		early == late ? 255 : feature_of_count((float)(to - from)));
	FEATURE(row, "pictures_between", details[late].pictures);
	FEATURE(row, "break_between", details[late].after_break);
	FEATURE(row, "kinship",
		(own == line) + (own->parent == line->parent) +
			(own->path == line->path));
	FEATURE(row, "depth_change",
		feature_of_offset((float)(line->depth - own->depth)));
	FEATURE(row, "tag_rank", tag_ranks[line->tag]);
	FEATURE(row, "ending", details[other].ending);
	FEATURE(row, "inner_weight",
		feature_of_weight(details[other].meaning.inner));
}

static inline void put_headline(struct feature_row *row,
				const struct body *body, size_t index)
{
	const struct body_work *work = body->work;
	const struct body_detail *detail = &work->details.items[index];
	size_t at = work->headline ? work->headline - 1 : 0;
	const struct body_detail *headline = &work->details.items[at];
	const struct box *joint =
		box_at(work, box_at(work, detail->holder)->joint);

	FEATURE(row, "blocks_away",
		work->headline ? feature_of_offset((float)index - (float)at)
			       : 255);
	FEATURE(row, "prose_away",
		feature_of_offset(detail->prose_before -
				  headline->prose_before));
	FEATURE(row, "joint_share_of_prose",
		feature_of_share(joint->totals.prose,
				 box_at(work, 0)->totals.prose));
	FEATURE(row, "joint_prose_density",
		feature_of_share(joint->totals.prose,
				 (float)joint->totals.size));
	FEATURE(row, "levels_away",
		feature_of_count((float)(box_at(work, headline->holder)->depth -
					 joint->depth)));
}

/* Whether the block is in a box that anchors the body, and if that matters. */
static inline void put_anchor(struct feature_row *row,
			      const struct body_work *work, uint32_t holder,
			      uint32_t anchor)
{
	bool is_inside = box_contains(work, anchor, holder);

	FEATURE(row, "inside", !anchor ? 1 : is_inside ? 2 : 0);
	FEATURE(row, "prose_if_outside",
		is_inside
			? 0
			: feature_of_count(box_at(work, anchor)->totals.prose));
}

/* Whether the box is like a teaser, or like a comment. */
static inline void put_pattern(struct feature_row *row,
			       const struct body_totals *totals)
{
	FEATURE(row, "prose_per_teaser",
		feature_of_count(totals->prose /
				 ((float)totals->teasers + 0.1F)));
	FEATURE(row, "repeated_share",
		feature_of_share((float)totals->echoes, (float)totals->count));
}

static inline void put_item(struct feature_row *row, const struct body *body,
			    uint32_t index)
{
	const struct body_work *work = body->work;
	const struct box *item = box_at(work, index);
	const struct block *first = &body->blocks.items[item->first_block];

	FEATURE(row, "alike",
		feature_of_count(
			(float)work->groups.items[item->path].box_count));
	FEATURE(row, "rank", feature_of_count((float)item->rank));
	FEATURE(row, "blocks", feature_of_count((float)item->totals.count));
	FEATURE(row, "share_of_prose",
		feature_of_share(item->totals.prose,
				 box_at(work, 0)->totals.prose));
	FEATURE(row, "has_teaser", item->totals.teasers > 0);
	FEATURE(row, "repeated_share",
		feature_of_share((float)item->totals.echoes,
				 (float)item->totals.count));
	FEATURE_GROUP("first", put_sizes(row, first));
}

static inline void put_heading(struct feature_row *row, const struct body *body,
			       size_t index)
{
	const struct body_work *work = body->work;
	const struct body_detail *detail = &work->details.items[index];
	const struct body_detail *heading =
		&work->details.items[detail->heading];
	const struct block *block = &body->blocks.items[detail->heading];

	FEATURE(row, "link_density",
		feature_of_share((float)block->link_size, (float)block->size));
	FEATURE(row, "inner_weight", feature_of_weight(heading->meaning.inner));
	FEATURE(row, "blocks_away",
		feature_of_count((float)(index - detail->heading)));
	FEATURE(row, "is_headline", detail->heading + 1 == work->headline);
	FEATURE(row, "rivals", detail->rivals);
}

static inline void put_lineage(struct feature_row *row,
			       const struct body_lineage *lineage)
{
	FEATURE_EACH(row, role, ROLE_BODY, BODY_ROLE_END, lineage->roles[role]);
	FEATURE(row, "other_articles", lineage->other_articles);
	FEATURE(row, "steps_from_headline", lineage->steps);
	FEATURE(row, "weight", feature_of_weight(lineage->sum / 2));
	FEATURE(row, "weight_apart", feature_of_weight(lineage->apart / 2));
	FEATURE(row, "inner_weight", feature_of_weight(lineage->inner));
	FEATURE(row, "least_weight", feature_of_weight(lineage->least));
	FEATURE(row, "least_inner_weight",
		feature_of_weight(lineage->least_inner));
	FEATURE(row, "most_weight", feature_of_weight(lineage->most));
}

void features_of_block(struct feature_row *to, const struct body *body,
		       size_t index)
{
	const struct body_work *work = body->work;
	const struct block *block = &body->blocks.items[index];
	const struct body_detail *detail = &work->details.items[index];
	const struct box *line = box_at(work, detail->line);
	const struct box *holder = box_at(work, detail->holder);
	const struct box *around = box_at(work, box_around(work, index));
	struct feature_row row;

	FEATURE_GROUP("density", put_density(to, body, index));
	row = *to;
	FEATURE_GROUP("text", put_text(&row, block, detail));
	FEATURE_GROUP("previous", put_neighbour(&row, body, index, -1));
	FEATURE_GROUP("next", put_neighbour(&row, body, index, 1));
	FEATURE_GROUP("headline", put_headline(&row, body, index));
	FEATURE_GROUP("ancestors",
		      put_lineage(&row, &work->lineages.items[detail->holder]));
	FEATURE_GROUP("item",
		      put_item(&row, body,
			       work->lineages.items[detail->holder].item));
	FEATURE_GROUP("heading", put_heading(&row, body, index));
	FEATURE_GROUP("story",
		      put_anchor(&row, work, detail->holder, work->story));
	FEATURE_GROUP("home",
		      put_anchor(&row, work, detail->holder, work->home));
	FEATURE_GROUP(
		"lead",
		put_anchor(&row, work, detail->holder,
			   work->lead ? box_around(work, work->lead - 1) : 0));
	FEATURE_GROUP("box1", put_pattern(&row, &around->totals));
	FEATURE_GROUP("box2",
		      put_pattern(&row, &box_at(work, around->wider)->totals));
	FEATURE(&row, "tag_rank", tag_ranks[line->tag]);
	FEATURE(&row, "is_heading", tag_has(line->tag, TRAIT_HEADING));
	FEATURE(&row, "has_class", line->name != line->tag);
	FEATURE(&row, "is_hidden", block->flags & BLOCK_HIDDEN);
	FEATURE(&row, "is_centred", holder->style & STYLE_CENTRED);
	FEATURE(&row, "element_inner_weight",
		feature_of_weight(line->meaning.inner));

	FEATURE(&row, "copies", work->details.items[detail->twin].copies);
	FEATURE(&row, "is_copy", detail->twin != index);
	FEATURE(&row, "page_article_weight",
		feature_of_weight(work->type_weights[PAGE_ARTICLE]) & ~7);
	FEATURE(&row, "page_forum_weight",
		feature_of_weight(work->type_weights[PAGE_FORUM]) & ~7);
	*to = row;
}
