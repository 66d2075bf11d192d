/*
 * Tables, lists, quotations, code and folded panels are kept or dropped whole.
 * The models score their blocks one by one, and would leave holes.
 */
#include "extract/body/choice.h"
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
	UNIT_FOLD,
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

static enum unit_kind kind_of(const struct body_work *work,
			      const struct box *box)
{
	switch (box->tag) {
	case TAG_TABLE:
		return page_table(work->page, box->node)->is_data ? UNIT_TABLE
								  : UNIT_NONE;
	case TAG_UL:
	case TAG_OL:
	case TAG_DL:
		return UNIT_LIST;
	case TAG_PRE:
		return UNIT_CODE;
	default:
		if (box->roles & ROLE(QUOTE))
			return UNIT_QUOTE;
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
	return block_is_kept(body, sides[0]) && block_is_kept(body, sides[1]);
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
		    body->blocks.items[i].size < SHORT_SIZE &&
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
	       (html_find(document, node, TAG_P) &&
		html_find(document, node, TAG_A) &&
		!html_find(document, node, TAG_BLOCKQUOTE) &&
		!html_find(document, node, TAG_BUTTON) &&
		!(unit->roles & ROLE(FIGURE)));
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
		return body->type == PAGE_ARTICLE && own->size > PROBE_SIZE &&
		       is_quotation(body->work, unit) &&
		       (own->count > 1 || own->link_size < own->size / 2) &&
		       !is_echo(body, unit->blocks.first);
	case UNIT_LIST:
		if (own->link_size > own->size / 3 || own->count < 2 ||
		    body->type != PAGE_ARTICLE ||
		    detail_at(body, unit->blocks.first)->text_roles &
			    TEXT_ROLE(APPEAL) ||
		    unit->roles & (ROLE(ASIDE) | ROLE(FORM) | ROLE(FIGURE)) ||
		    !block_is_kept(body, (size_t)unit->blocks.first - 1))
			return false;
		break;
	case UNIT_FOLD:
		if (own->link_size > own->size / 3)
			return false;
		break;
	default:
		if (own->teasers * 2 > own->count)
			return false;
	}
	return !is_announced_as_related(body, unit);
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
	if (unit->kind == UNIT_FOLD)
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

static void keep(struct body *body, const struct unit *unit)
{
	size_t before = (size_t)unit->blocks.first - 1;

	for (size_t i = unit->blocks.first; i < unit->blocks.end; i++)
		body->blocks.items[i].kept |=
			!block_is_barred(body, i) && !is_stray(body, unit, i);
	keep_caption(body, unit);
	/* A folded answer needs its question. */
	if (unit->kind == UNIT_FOLD && before < body->blocks.count &&
	    !block_is_barred(body, before) &&
	    detail_at(body, before)->ending == MARK_QUESTION)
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
		return unit->kind != UNIT_FOLD;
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

		if (box->totals.count && (unit.kind = kind_of(work, box)))
			unit.blocks = blocks_of(body, i);
		i = unit.kind && settle(body, &unit) ? box_after(work, i)
						     : i + 1;
	}
}
