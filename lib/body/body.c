#include "body/work.h"
#include "html/text.h"

void body_prepare(struct body *body, const struct body_model *model,
		  struct metadata *metadata, const struct title *title)
{
	if (!body->work)
		body->work = xcalloc(1, sizeof *body->work);
	body->work->model = model;
	body->work->document = &metadata->page->document;
	body->declared = NO_SPAN;
	blocks_cut(body, title->headline);
	texts_measure(body, metadata, title);
	survey_page(body);
}

/* Gives a node and those around it a verdict, unless they have a better one. */
static void raise_verdict(struct body *body, node_id id, enum verdict verdict)
{
	uint8_t *verdicts = body->verdicts.items;

	for (; verdicts[id] < verdict;
	     id = html_parent(body->work->document, id))
		verdicts[id] = verdict;
}

static bool is_text(const struct node *node)
{
	return node->tag == TAG_TEXT && !(node->flags & NODE_BLANK);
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

/* Drops all text, so that what is kept can be raised from there. */
static void drop_all(struct body *body)
{
	const struct body_work *work = body->work;
	const struct document *document = work->document;
	size_t count = document->nodes.count;
	uint8_t *verdicts;

	vector_reserve(&body->verdicts, count);
	body->verdicts.count = count;
	verdicts = body->verdicts.items;
	for (node_id id = 0; id < count; id++) {
		const struct node *node = html_node(document, id);
		bool goes = is_text(node) | (work->box_of.items[id] != 0) |
			    tag_has(node->tag, TRAIT_UNSEEN);

		verdicts[id] = goes ? VERDICT_DROPPED : VERDICT_NONE;
	}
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
		if (block->kept)
			keep_text(body, block->first, block->end);
	find_root(body);
}

void body_decide(struct body *body, struct metadata *metadata)
{
	score_first(body);
	score_second(body);
	choose_blocks(body);
	declared_consider(body, metadata);
	give_verdicts(body);
	if (!body->declared.data)
		body->confidence = confidence_of(body);
}

void body_find(struct body *body, struct metadata *metadata,
	       const struct title *title)
{
	body_prepare(body, &body_model, metadata, title);
	body_decide(body, metadata);
}

/* A user who names a hidden element wants its text. */
static bool is_wanted(const struct body *body, const struct block *block,
		      node_id root)
{
	const struct body_work *work = body->work;
	unsigned style = box_at(work, work->box_of.items[root])->style;

	return !(block->flags & (BLOCK_HEADLINE | BLOCK_CAPTION)) &&
	       (!(block->flags & BLOCK_HIDDEN) || (style & STYLE_HIDDEN));
}

void body_take(struct body *body, struct metadata *metadata,
	       const struct title *title, const node_id *roots, size_t count)
{
	const struct document *document = &metadata->page->document;
	size_t next = 0;
	node_id done = 0;

	body_prepare(body, &body_model, metadata, title);
	drop_all(body);
	for (size_t r = 0; r < count; r++) {
		node_id root = roots[r], end = html_end(document, root);

		if (root < done)
			continue;
		done = end;
		while (next < body->blocks.count &&
		       body->blocks.items[next].end <= root)
			next++;
		for (size_t i = next; i < body->blocks.count &&
				      body->blocks.items[i].first < end;
		     i++) {
			struct block *block = &body->blocks.items[i];

			if (!is_wanted(body, block, root))
				continue;
			block->kept = true;
			block->score = 1;
			keep_text(body, MAXIMUM(block->first, root),
				  MINIMUM(block->end, end));
		}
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
