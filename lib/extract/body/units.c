/*
 * Tables, lists, quotations, code and folded panels are kept or dropped whole.
 * The models score their blocks one by one, and would leave holes.
 */
#include "extract/body/choice.h"
#include "page/heading_ids.h"
#include "page/tables.h"

/* A list with more blocks to an item lays out posts or products. */
#define ITEM_BLOCKS 3
#define ARTICLE_ITEM_BLOCKS 8
/* What a wrapper may hold besides its unit, such as a label and a button. */
#define WRAPPER_BLOCKS 3
#define PROBE_SIZE 40
#define PROBE_REACH 8192

enum unit_kind {
	UNIT_NONE,
	UNIT_TABLE,
	UNIT_LIST,
	UNIT_QUOTE,
	UNIT_CODE,
	/* These may have units of their own inside. */
	UNIT_FOLD,
	UNIT_SECTION,
};

struct unit {
	enum unit_kind kind;
	uint32_t box;
	struct block_range blocks;
	uint32_t wrapper; /* the widest box that holds little else */
	role_set roles;   /* of the boxes up to that one */
};

static bool is_fold(const struct body_work *work, const struct box *box)
{
	const struct element *element = page_element(work->page, box->node);

	if (box->tag == TAG_NOSCRIPT || element->roles & ROLE(FIGURE))
		return false;
	return box->tag == TAG_DETAILS || element->own_hiding & HIDING_FOLDED ||
	       element->roles & ROLE(FOLD);
}

/* A section that can be linked to by its heading is the author's own. */
static bool is_passed_section(const struct body *body, const struct box *box)
{
	const struct document *document = body->work->document;

	if (box->totals.count < 2 || block_is_kept(body, box->first_block) ||
	    !block_is_heading(body, box->first_block))
		return false;
	span id = html_raw_attribute(document, box->node, "id");

	return id.size && id_is_from_heading(document, box->node, id);
}

/* It is named for a network, as a share button is, but has a user's handle. */
static bool is_post(const struct body *body, const struct box *box)
{
	return box->roles & ROLE(SHARE) && box->totals.count > 1 &&
	       box->totals.size > SHORT_SIZE &&
	       (span_find(block_text(body, box->first_block), span_of("@")) ||
		span_find(block_text(body, box->first_block + 1),
			  span_of("@")));
}

static enum unit_kind kind_of(const struct body *body, const struct box *box)
{
	const struct body_work *work = body->work;

	if (page_is_table(work->page, box->node))
		return page_table(work->page, box->node)->is_data ? UNIT_TABLE
								  : UNIT_NONE;
	switch (box->tag) {
	case TAG_UL:
	case TAG_OL:
	case TAG_DL:
		return UNIT_LIST;
	case TAG_PRE:
		return UNIT_CODE;
	default:
		if (box->roles & ROLE(QUOTE) || is_post(body, box))
			return UNIT_QUOTE;
		if (is_passed_section(body, box))
			return UNIT_SECTION;
		return is_fold(work, box) ? UNIT_FOLD : UNIT_NONE;
	}
}

static size_t count_items(const struct body_work *work, const struct unit *unit)
{
	node_id node = box_at(work, unit->box)->node;
	size_t count = 0;

	if (unit->kind == UNIT_TABLE)
		return page_table(work->page, node)->cell_count / 2;
	html_each_child(child, work->document, node)
		count += html_is_element(work->document, child);
	return count;
}

/* Whether it is a part of the page's frame, with units of its own inside. */
static bool is_layout(const struct body *body, const struct unit *unit)
{
	const struct body_work *work = body->work;
	const struct box *box = box_at(work, unit->box);
	bool is_most = box->totals.mass > box_at(work, 0)->totals.mass / 2;
	size_t limit =
		body->type == PAGE_ARTICLE ? ARTICLE_ITEM_BLOCKS : ITEM_BLOCKS;

	if (box->joint == unit->box)
		return true;
	if (unit->kind == UNIT_TABLE && is_most && body->type == PAGE_FORUM)
		return true;
	if (unit->kind == UNIT_LIST || unit->kind == UNIT_TABLE)
		return box->totals.count > limit * count_items(work, unit);
	return is_most && box->totals.count > limit;
}

static void find_wrapper(const struct body *body, struct unit *unit)
{
	const struct body_work *work = body->work;
	const struct box *box = box_at(work, unit->box);
	const struct body_totals *own = &box->totals;

	unit->wrapper = unit->box;
	unit->roles = box->roles;
	while (box->parent) {
		const struct box *parent = box_at(work, box->parent);

		if (parent->totals.count > own->count + WRAPPER_BLOCKS ||
		    parent->totals.size > own->size + LONG_SIZE)
			break;
		unit->wrapper = box->parent;
		unit->roles |= parent->roles;
		box = parent;
	}
}

/* The nearest block on one side that is neither a heading nor barred. */
static size_t neighbour_of(const struct body *body, size_t index, int step)
{
	for (int passed = 0;
	     passed < WRAPPER_BLOCKS && index < body->blocks.count &&
	     (block_is_barred(body, index) || block_is_heading(body, index));
	     passed++)
		index += step;
	return index;
}

/* Whether it stands among the story's own paragraphs. */
static bool is_in_story(const struct body *body, const struct unit *unit)
{
	const struct body_work *work = body->work;
	struct block_range blocks = blocks_of(body, unit->wrapper);
	uint32_t host = box_at(work, unit->wrapper)->parent;
	size_t sides[] = {neighbour_of(body, (size_t)blocks.first - 1, -1),
			  neighbour_of(body, blocks.end, 1)};

	for (size_t i = 0; i < COUNT_OF(sides); i++)
		if (block_is_kept(body, sides[i]) &&
		    box_around(work, sides[i]) == host)
			return true;
	if (!block_is_kept(body, sides[0]))
		return false;
	uint32_t sibling = detail_at(body, sides[0])->holder;

	while (box_at(work, sibling)->parent > host)
		sibling = box_at(work, sibling)->parent;
	/* Panels and sections come in runs, which may close the story. */
	return block_is_kept(body, sides[1]) ||
	       (unit->kind >= UNIT_FOLD &&
		box_at(work, sibling)->path ==
			box_at(work, unit->wrapper)->path);
}

/* Whether the story has the same words nearby, as it has a pull quote's. */
static bool is_echo(const struct body *body, size_t index)
{
	span all = buffer_span(&body->work->text),
	     own = block_text(body, index);
	size_t at = (size_t)(own.data - all.data);
	size_t from = at - MINIMUM(at, PROBE_REACH);
	/* Its first bytes may be a quotation mark, or a new capital. */
	span probe = span_head(span_skip(own, 4), PROBE_SIZE);

	return probe.size > PROBE_SIZE / 2 &&
	       (span_find(span_skip(span_head(all, at), from), probe) ||
		span_find(span_head(span_skip(all, at + own.size), PROBE_REACH),
			  probe));
}

static bool is_announced_as_related(const struct body *body,
				    const struct unit *unit)
{
	for (size_t i = (size_t)unit->blocks.first - 1, n = 0; n < 2; i++, n++)
		if (i < body->blocks.count &&
		    body->blocks.items[i].size < ANNOUNCEMENT_SIZE &&
		    detail_at(body, i)->text_roles &
			    (TEXT_ROLE(RELATED) | TEXT_ROLE(APPEAL)))
			return true;
	return false;
}

/* What is called an embed may also be a player, or a notice in its place. */
static bool is_quotation(const struct body_work *work, const struct unit *unit)
{
	const struct document *document = work->document;
	node_id node = box_at(work, unit->box)->node;

	return html_tag(document, node) == TAG_BLOCKQUOTE ||
	       (box_at(work, unit->box)->totals.count > 1 &&
		box_at(work, unit->box)->totals.link_size &&
		!html_find(document, node, TAG_BLOCKQUOTE) &&
		!html_find(document, node, TAG_BUTTON) &&
		!(unit->roles & ROLE(FIGURE)));
}

/* A bare list of names, right under a short sentence, is that sentence's. */
static bool follows_its_lead(const struct body *body, const struct unit *unit)
{
	const struct box *list = box_at(body->work, unit->box);
	size_t before = (size_t)unit->blocks.first - 1;

	return block_is_kept(body, before) && list->name == list->tag &&
	       !list->totals.teasers &&
	       body->blocks.items[before].size < LONG_SIZE &&
	       line_of(body, before)->tag == TAG_P &&
	       line_of(body, before)->parent == list->parent;
}

/* A bare list under a heading that can be linked to is a section of its own. */
static bool is_whole_section(const struct body *body, const struct unit *unit)
{
	const struct box *list = box_at(body->work, unit->box);
	size_t before = (size_t)unit->blocks.first - 1;

	return before < body->blocks.count && block_is_heading(body, before) &&
	       list->name == list->tag &&
	       line_of(body, before)->parent == list->parent &&
	       block_is_kept(body, neighbour_of(body, unit->blocks.end, 1)) &&
	       heading_is_anchored(body->work->document,
				   line_of(body, before)->node);
}

/* Whether a unit that the models passed over is a part of the story. */
static bool belongs(const struct body *body, const struct unit *unit)
{
	const struct body_totals *own = &box_at(body->work, unit->box)->totals;
	/* An embedded post is named for its network, as a share button is. */
	role_set allowed = unit->kind == UNIT_QUOTE ? ROLE(SHARE) : 0;

	if (body->type == PAGE_FORUM ||
	    unit->roles & BOILERPLATE_ROLES & ~allowed ||
	    !is_in_story(body, unit))
		return false;
	switch (unit->kind) {
	case UNIT_CODE:
		return true;
	case UNIT_QUOTE:
		return body->type == PAGE_ARTICLE &&
		       (own->size > PROBE_SIZE || own->count > 1) &&
		       is_quotation(body->work, unit) &&
		       (own->count > 1 || own->link_size < own->size / 2) &&
		       !is_echo(body, unit->blocks.first);
	case UNIT_LIST:
		if (is_whole_section(body, unit))
			break;
		if ((own->link_size > own->size / 3 &&
		     !follows_its_lead(body, unit)) ||
		    own->count < 2 || body->type != PAGE_ARTICLE ||
		    detail_at(body, unit->blocks.first)->text_roles &
			    TEXT_ROLE(APPEAL) ||
		    unit->roles & (ROLE(ASIDE) | ROLE(FORM) | ROLE(FIGURE)) ||
		    !block_is_kept(body, (size_t)unit->blocks.first - 1))
			return false;
		break;
	case UNIT_FOLD:
	case UNIT_SECTION:
		if (own->link_size > own->size / 3)
			return false;
		break;
	default:
		if (own->teasers * 2 > own->count)
			return false;
	}
	return unit->kind == UNIT_SECTION ||
	       !is_announced_as_related(body, unit);
}

static bool is_stray(const struct body *body, const struct unit *unit,
		     size_t index)
{
	const struct body_work *work = body->work;
	const struct block *block = &body->blocks.items[index];
	role_set roles = 0;

	if (unit->kind == UNIT_TABLE)
		return false;
	if (block->flags & BLOCK_CONTROL && !block_is_heading(body, index) &&
	    detail_at(body, index)->ending != MARK_QUESTION)
		return true;
	for (uint32_t box = detail_at(body, index)->line; box > unit->box;
	     box = box_at(work, box)->parent)
		roles |= box_at(work, box)->roles;
	if (unit->kind >= UNIT_FOLD)
		return roles & (BOILERPLATE_ROLES | ROLE(FORM) | ROLE(CARD)) ||
		       block->link_size == block->size;
	return roles & (ROLE(ADVERT) | ROLE(MENU) | ROLE(RELATED)) ||
	       (unit->kind == UNIT_LIST && roles & ROLE(SHARE));
}

/* The caption of a table, a listing or a quotation has no picture to go to. */
static void keep_caption(struct body *body, const struct unit *unit)
{
	struct block_range blocks = blocks_of(body, unit->wrapper);
	node_id node = box_at(body->work, unit->wrapper)->node;

	for (size_t i = blocks.first; i < blocks.end; i++) {
		struct block *block = &body->blocks.items[i];

		if ((block->flags & body->work->barred) == BLOCK_CAPTION &&
		    (i < unit->blocks.first || i >= unit->blocks.end))
			block->kept =
				!html_find(body->work->document, node, TAG_IMG);
	}
}

/* A button alone opens one answer; several in a row are the labels of tabs. */
static bool is_question(const struct body *body, size_t index)
{
	const struct block *blocks = body->blocks.items;

	if (index >= body->blocks.count || block_is_barred(body, index))
		return false;
	return detail_at(body, index)->ending == MARK_QUESTION ||
	       (blocks[index].flags & BLOCK_CONTROL &&
		detail_at(body, index)->spaces > 1 &&
		box_at(body->work, detail_at(body, index)->holder)->line !=
			detail_at(body, index)->holder);
}

static void keep(struct body *body, const struct unit *unit)
{
	size_t before = (size_t)unit->blocks.first - 1;

	for (size_t i = unit->blocks.first; i < unit->blocks.end; i++)
		body->blocks.items[i].kept |=
			!block_is_barred(body, i) && !is_stray(body, unit, i);
	keep_caption(body, unit);
	/* A folded answer needs its question. */
	if (unit->kind == UNIT_FOLD && is_question(body, before))
		body->blocks.items[before].kept = true;
}

/* Returns whether all that is inside the unit is settled too. */
static bool settle(struct body *body, struct unit *unit)
{
	size_t kept = 0, size = 0, repeated = 0;

	for (size_t i = unit->blocks.first; i < unit->blocks.end; i++) {
		const struct block *block = &body->blocks.items[i];
		uint32_t twin = detail_at(body, i)->twin;

		if (block_is_barred(body, i))
			continue;
		size += block->size;
		kept += block->kept ? block->size : 0;
		if (twin < unit->blocks.first && block_is_kept(body, twin))
			repeated += block->size;
	}
	if (!size || is_layout(body, unit))
		return !size;
	find_wrapper(body, unit);
	if (kept * 3 >= size || (repeated < size && belongs(body, unit))) {
		keep(body, unit);
		return unit->kind < UNIT_FOLD;
	}
	if (unit->kind != UNIT_TABLE && unit->kind != UNIT_LIST)
		return false;
	for (size_t i = unit->blocks.first; kept && i < unit->blocks.end; i++)
		body->blocks.items[i].kept = false;
	return true;
}

void units_keep_whole(struct body *body)
{
	const struct body_work *work = body->work;

	for (uint32_t i = 1; i < work->boxes.count;) {
		const struct box *box = box_at(work, i);
		struct unit unit = {.box = i};

		if (box->totals.count && (unit.kind = kind_of(body, box)))
			unit.blocks = blocks_of(body, i);
		i = unit.kind && settle(body, &unit) ? box_after(work, i)
						     : i + 1;
	}
}
