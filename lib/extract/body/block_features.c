/*
 * What the trees are told of a block. A feature is known only by its place, so
 * any change here calls for `make train`.
 */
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
	feature_put(row, feature_of_count((float)totals->count));
	feature_put(row, feature_of_share(totals->prose, page->prose));
	feature_put(row, feature_of_share(totals->prose, (float)totals->size));
	feature_put(row, feature_of_share((float)totals->link_size,
					  (float)totals->size));
}

static inline void put_sizes(struct feature_row *row, const struct block *block)
{
	feature_put(row, feature_of_count((float)block->size));
	feature_put(row, feature_of_share((float)block->link_size,
					  (float)block->size));
}

/* The block itself stands in for a neighbour that it lacks. */
static size_t neighbour(const struct body *body, size_t index, int offset)
{
	return index + offset < body->blocks.count ? index + offset : index;
}

void features_of_density(struct feature_row *to, const struct body *body,
			 size_t index)
{
	const struct body_work *work = body->work;
	const struct block *blocks = body->blocks.items;
	const struct block *block = &blocks[index];
	const struct body_detail *detail = &work->details.items[index];
	const struct body_totals *page = &box_at(work, 0)->totals;
	const struct box *line = box_at(work, detail->line);
	const struct box *box = box_at(work, box_around(work, index));
	struct feature_row row = *to;

	put_sizes(&row, block);
	feature_put(&row, feature_of_count((float)(block->end - block->first)));
	feature_put(&row, detail->links);
	put_sizes(&row, &blocks[neighbour(body, index, -1)]);
	put_sizes(&row, &blocks[neighbour(body, index, 1)]);
	feature_put(&row, feature_of_count(detail->prose_behind));
	feature_put(&row, feature_of_count(detail->prose_ahead));
	feature_put(&row, feature_of_share(detail->prose_before, page->prose));
	feature_put(&row, feature_of_count(box->totals.prose));
	for (int level = 0; level < 3; level++) {
		put_totals(&row, &box->totals, page);
		box = box_at(work, box->wider);
	}
	put_totals(&row, &work->groups.items[line->path].totals, page);
	put_totals(&row, &work->groups.items[line->tag_path].totals, page);
	feature_put(&row, work->lineages.items[detail->holder].density);
	feature_put(
		&row,
		feature_of_share(box_at(work, box_around(work, index))->density,
				 box_at(work, work->densest)->density));
	feature_put(&row, feature_of_count(page->prose));
	*to = row;
}

static inline void put_text(struct feature_row *row, const struct block *block,
			    const struct body_detail *detail)
{
	float size = (float)block->size, sample = MINIMUM(size, 1024);

	feature_put(row, feature_of_count((float)detail->spaces +
					  (float)detail->wide / 2));
	feature_put(row, MINIMUM(detail->stops, 255));
	feature_put(row, MINIMUM(detail->commas, 255));
	feature_put(row, feature_of_share(detail->digits, sample));
	feature_put(row, feature_of_share(detail->capitals, sample));
	feature_put(row, feature_of_share(detail->wide, sample));
	feature_put(row, feature_of_share((float)detail->bold_size, size));
	feature_put(row, feature_of_share((float)detail->italic_size, size));
	feature_put(row, feature_of_share((float)detail->control_size, size));
	feature_put(row, detail->prices > 0);
	feature_put(row, detail->opening);
	feature_put(row, detail->ending);
	feature_put(row, feature_of_weight(detail->meaning.body));
	feature_put(row, feature_of_weight(detail->meaning.inner));
	feature_put(row,
		    feature_of_share(detail->in_title, detail->stem_count));
	feature_put(row, feature_of_share(detail->in_description,
					  detail->stem_count));
	feature_put(row, detail->in_description);
	feature_put(row, detail->in_site);
	feature_put(row, detail->opens_linked);
	feature_put(row, detail->ends_linked);
	feature_put(row, !!(detail->meaning.hints & HINT_BIT(HINT_APPEAL)));
	feature_put(row, !!(detail->meaning.hints & HINT_BIT(HINT_RELATED)));
	feature_put(row, !!(detail->meaning.hints & HINT_BIT(HINT_BYLINE)));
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

	feature_put(row,
		    early == late ? 255 : feature_of_count((float)(to - from)));
	feature_put(row, details[late].pictures);
	feature_put(row, details[late].after_break);
	feature_put(row, (own == line) + (own->parent == line->parent) +
				 (own->path == line->path));
	feature_put(row, feature_of_offset((float)(line->depth - own->depth)));
	feature_put(row, tag_ranks[line->tag]);
	feature_put(row, details[other].ending);
	feature_put(row, feature_of_weight(details[other].meaning.inner));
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

	feature_put(row, work->headline
				 ? feature_of_offset((float)index - (float)at)
				 : 255);
	feature_put(row, feature_of_offset(detail->prose_before -
					   headline->prose_before));
	feature_put(row, feature_of_share(joint->totals.prose,
					  box_at(work, 0)->totals.prose));
	feature_put(row, feature_of_share(joint->totals.prose,
					  (float)joint->totals.size));
	feature_put(row, feature_of_count(
				 (float)(box_at(work, headline->holder)->depth -
					 joint->depth)));
}

/* Whether the block is in a box that anchors the body, and if that matters. */
static inline void put_anchor(struct feature_row *row,
			      const struct body_work *work, uint32_t holder,
			      uint32_t anchor)
{
	bool is_inside = box_contains(work, anchor, holder);

	feature_put(row, !anchor ? 1 : is_inside ? 2 : 0);
	feature_put(row, is_inside
				 ? 0
				 : feature_of_count(
					   box_at(work, anchor)->totals.prose));
}

/* Whether the box is like a teaser, or like a comment. */
static inline void put_pattern(struct feature_row *row,
			       const struct body_totals *totals)
{
	feature_put(row, feature_of_count(totals->prose /
					  ((float)totals->teasers + 0.1F)));
	feature_put(row, feature_of_share((float)totals->echoes,
					  (float)totals->count));
}

static inline void put_item(struct feature_row *row, const struct body *body,
			    uint32_t index)
{
	const struct body_work *work = body->work;
	const struct box *item = box_at(work, index);
	const struct block *first = &body->blocks.items[item->first_block];

	feature_put(row,
		    feature_of_count(
			    (float)work->groups.items[item->path].box_count));
	feature_put(row, feature_of_count((float)item->rank));
	feature_put(row, feature_of_count((float)item->totals.count));
	feature_put(row, feature_of_share(item->totals.prose,
					  box_at(work, 0)->totals.prose));
	feature_put(row, item->totals.teasers > 0);
	feature_put(row, feature_of_share((float)item->totals.echoes,
					  (float)item->totals.count));
	put_sizes(row, first);
}

static inline void put_heading(struct feature_row *row, const struct body *body,
			       size_t index)
{
	const struct body_work *work = body->work;
	const struct body_detail *detail = &work->details.items[index];
	const struct body_detail *heading =
		&work->details.items[detail->heading];
	const struct block *block = &body->blocks.items[detail->heading];

	feature_put(row, feature_of_share((float)block->link_size,
					  (float)block->size));
	feature_put(row, feature_of_weight(heading->meaning.inner));
	feature_put(row, feature_of_count((float)(index - detail->heading)));
	feature_put(row, detail->heading + 1 == work->headline);
	feature_put(row, detail->rivals);
}

static inline void put_lineage(struct feature_row *row,
			       const struct body_lineage *lineage)
{
	for (int hint = 0; hint < HINT_WALL; hint++)
		feature_put(row, lineage->hints[hint]);
	feature_put(row, lineage->other_articles);
	feature_put(row, lineage->steps);
	feature_put(row, feature_of_weight(lineage->sum / 2));
	feature_put(row, feature_of_weight(lineage->apart / 2));
	feature_put(row, feature_of_weight(lineage->inner));
	feature_put(row, feature_of_weight(lineage->least));
	feature_put(row, feature_of_weight(lineage->least_inner));
	feature_put(row, feature_of_weight(lineage->most));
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

	features_of_density(to, body, index);
	row = *to;
	put_text(&row, block, detail);
	put_neighbour(&row, body, index, -1);
	put_neighbour(&row, body, index, 1);
	put_headline(&row, body, index);
	put_lineage(&row, &work->lineages.items[detail->holder]);
	put_item(&row, body, work->lineages.items[detail->holder].item);
	put_heading(&row, body, index);
	put_anchor(&row, work, detail->holder, work->story);
	put_anchor(&row, work, detail->holder, work->home);
	put_anchor(&row, work, detail->holder,
		   work->lead ? box_around(work, work->lead - 1) : 0);
	put_pattern(&row, &around->totals);
	put_pattern(&row, &box_at(work, around->wider)->totals);
	feature_put(&row, tag_ranks[line->tag]);
	feature_put(&row, tag_has(line->tag, TRAIT_HEADING));
	feature_put(&row, line->name != line->tag);
	feature_put(&row, block->flags & BLOCK_HIDDEN);
	feature_put(&row, holder->style & STYLE_CENTRED);
	feature_put(&row, feature_of_weight(line->meaning.inner));

	feature_put(&row,
		    MINIMUM(work->details.items[detail->twin].copies, 255));
	feature_put(&row, detail->twin != index);
	feature_put(&row, feature_of_weight(work->article / 8) & ~7);
	feature_put(&row, feature_of_weight(work->forum / 8) & ~7);
	*to = row;
}
