#include "extract/body/choice.h"
#include "page/texts.h"

static void begin(struct body *body, struct page *page)
{
	if (!body->work)
		body->work = xcalloc(1, sizeof *body->work);
	body->work->page = page;
	body->work->document = &page->document;
	body->declared = NO_SPAN;
	body->type = PAGE_ARTICLE;
	body->is_paywalled = false;
}

void body_prepare(struct body *body, struct page *page,
		  const struct title *title)
{
	begin(body, page);
	blocks_cut(body, title->headline, false);
	texts_find_twins(body);
	boxes_total(body);
	texts_measure(body, page, title);
}

/* Gives a node and those around it a verdict, unless they have a better one. */
static void raise_verdict(struct body *body, node_id id,
			  enum body_verdict verdict)
{
	uint8_t *verdicts = body->verdicts.items;

	for (; verdicts[id] < verdict;
	     id = html_parent(body->work->document, id))
		verdicts[id] = verdict;
}

static bool is_text(const struct node *node)
{
	return (node->tag | (node->flags & NODE_BLANK) << 8) == TAG_TEXT;
}

/* Text that is in no box, or is muted, was no part of the block around it. */
static bool is_in_block(const struct body_work *work, const struct node *text)
{
	uint32_t box = work->box_of.items[text->parent];

	return box && !(box_at(work, box)->style & STYLE_MUTED);
}

static void keep_text(struct body *body, node_id first, node_id end)
{
	for (node_id id = first; id < end; id++) {
		const struct node *node = html_node(body->work->document, id);

		if (is_text(node) && is_in_block(body->work, node))
			raise_verdict(body, id, VERDICT_KEPT);
	}
}

/* Only the first of its entries was cut into a block. */
static void keep_menu(struct body *body, node_id menu)
{
	struct page *page = body->work->page;
	node_id end = html_end(&page->document, menu);

	for (const struct page_text *text = page_text_from(page, menu);
	     text->node < end; text++)
		if (!page_hides_apart(page, text->node, menu))
			raise_verdict(body, text->node, VERDICT_KEPT);
}

/* Drops all text, so that what is kept can be raised from there. */
static void drop_all(struct body *body)
{
	const struct body_work *work = body->work;
	const page_text_list *texts = page_texts(work->page);
	size_t count = work->document->nodes.count;
	uint8_t *verdicts;

	vector_reserve(&body->verdicts, count);
	body->verdicts.count = count;
	verdicts = memset(body->verdicts.items, VERDICT_NONE, count);
	for (size_t i = 0, end = texts->count; i < end; i++)
		verdicts[texts->items[i].node] = VERDICT_DROPPED;
	for (size_t i = 1, end = work->boxes.count; i < end; i++)
		verdicts[box_at(work, i)->node] = VERDICT_DROPPED;
}

static void find_root(struct body *body)
{
	const struct document *document = body->work->document;

	body->root = 0;
	vector_each(block, &body->blocks) {
		if (!block->kept)
			continue;
		if (!body->root)
			body->root = block->element;
		while (!html_contains(document, body->root, block->end - 1))
			body->root = html_parent(document, body->root);
	}
}

static void give_verdicts(struct body *body)
{
	drop_all(body);
	vector_each(block, &body->blocks)
		if (block->kept && block->flags & BLOCK_MENU)
			keep_menu(body, block->element);
		else if (block->kept)
			keep_text(body, block->first, block->end);
	find_root(body);
}

size_t body_kept_size(const struct body *body)
{
	size_t size = 0;

	vector_each(block, &body->blocks)
		size += block->kept ? block->size : 0;
	return size;
}

void body_decide(struct body *body, struct page *page)
{
	score_first(body);
	score_second(body);
	choose_blocks(body);
	declared_consider(body, page);
	if (!body->declared.data && page_type_is_wall(body))
		body->type = PAGE_WALL;
	body->is_paywalled =
		body->type == PAGE_ARTICLE && paywall_cuts_story(body);
	give_verdicts(body);
	if (!body->declared.data)
		body->confidence = confidence_of(body);
}

void body_find(struct body *body, struct page *page, const struct title *title)
{
	body_prepare(body, page, title);
	body_decide(body, page);
}

/* A user who names a hidden element, a caption or the headline wants it. */
static unsigned barred_in(const struct body_work *work, node_id root,
			  node_id headline)
{
	unsigned style = box_at(work, work->box_of.items[root])->style;

	return (style & STYLE_HIDDEN ? 0 : BLOCK_HIDDEN) |
	       (style & STYLE_CAPTION ? 0 : BLOCK_CAPTION) |
	       (html_contains(work->document, headline, root) ? 0
							      : BLOCK_HEADLINE);
}

/* Takes a root's part of the blocks, which start no earlier than `index`. */
static void take_root(struct body *body, size_t index, node_id root,
		      unsigned barred)
{
	node_id end = html_end(body->work->document, root);

	for (; index < body->blocks.count; index++) {
		struct block *block = &body->blocks.items[index];

		if (block->first >= end)
			break;
		if (block->flags & barred)
			continue;
		block->kept = true;
		block->score = 1;
		keep_text(body, MAXIMUM(block->first, root),
			  MINIMUM(block->end, end));
	}
}

void body_take(struct body *body, struct page *page, const struct title *title,
	       const node_id *roots, size_t count)
{
	size_t index = 0;
	node_id done = 0;

	begin(body, page);
	blocks_cut(body, title->headline, true);
	texts_find_twins(body);
	boxes_total(body);
	drop_all(body);
	for (size_t i = 0; i < count; i++) {
		if (roots[i] < done)
			continue;
		done = html_end(body->work->document, roots[i]);
		while (index < body->blocks.count &&
		       body->blocks.items[index].end <= roots[i])
			index++;
		take_root(body, index, roots[i],
			  barred_in(body->work, roots[i], title->headline));
	}
	find_root(body);
	body->confidence = body->root ? 1 : 0;
}

void body_free(struct body *body)
{
	struct body_work *work = body->work;

	vector_free(&body->blocks);
	vector_free(&body->verdicts);
	if (!work)
		return;
	buffer_free(&work->text);
	buffer_free(&work->scratch);
	vector_free(&work->box_of);
	vector_free(&work->boxes);
	vector_free(&work->lineages);
	vector_free(&work->groups);
	vector_free(&work->details);
	vector_free(&work->contexts);
	vector_free(&work->namings);
	vector_free(&work->numbering.slots);
	free(work);
	body->work = NULL;
}
