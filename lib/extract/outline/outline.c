/* The one walk of an article's kept nodes. */
#include "core/limits.h"
#include "extract/outline/code_block.h"
#include "extract/outline/walk.h"
#include "page/code.h"
#include "page/elements.h"
#include "page/marks.h"
#include "page/tables.h"
#include "web/html/text.h"

/* A dropped box that is larger holds more than a formula or a player. */
#define INSERT_NODE_LIMIT 2000
#define LINE_NODE_LIMIT 64
#define LINE_SIZE_LIMIT 200

bool walk_drops(struct walk *walk, node_id id)
{
	const struct node *node = html_node(walk->document, id);
	if (html_is_unseen(node))
		return true;
	if (walk->body)
		return body_verdict(walk->body, id) == VERDICT_DROPPED;
	return node->tag != TAG_TEXT &&
	       (node->tag == TAG_BUTTON || node->tag == TAG_SELECT ||
		node->tag == TAG_TEXTAREA ||
		page_element(walk->page, id)->own_hiding & HIDING_UNSEEN);
}

void walk_children(struct walk *walk, node_id id)
{
	html_each_child(child, walk->document, id)
		walk_visit(walk, child);
}

void walk_inside(struct walk *walk, node_id id, struct piece piece)
{
	bool entered = builder_enter(&walk->builder, piece);
	walk_children(walk, id);
	if (entered)
		builder_leave(&walk->builder, piece.kind);
}

static void add_image(struct walk *walk, struct piece image)
{
	if (!walk->builder.outline->omits.images)
		builder_add(&walk->builder, image);
}

static void add_figure(struct walk *walk, struct piece image, span caption)
{
	struct builder *builder = &walk->builder;
	struct piece outer = builder->passage;
	bool entered = builder_enter(builder, (struct piece){PIECE_FIGURE});
	builder->passage = (struct piece){PIECE_PARAGRAPH};
	add_image(walk, image);
	builder_end_passage(builder);
	/* The styles around a picture, such as its link, spare the caption. */
	size_t style_count = builder->styles.count;
	builder->styles.count = 0;
	builder->passage = (struct piece){PIECE_CAPTION};
	if (entered)
		builder_add(builder,
			    builder_piece(builder, PIECE_TEXT, caption));
	builder_end_passage(builder);
	builder->styles.count = style_count;
	builder->passage = outer;
	if (entered)
		builder_leave(builder, PIECE_FIGURE);
}

void walk_pass_images(struct walk *walk, node_id end)
{
	while (walk->next_image < walk->images->list.count &&
	       walk->images->list.items[walk->next_image].node < end)
		walk->next_image++;
}

void walk_add_images(struct walk *walk, node_id end, bool apart)
{
	for (; walk->next_image < walk->images->list.count;
	     walk->next_image++) {
		const struct image *image =
			&walk->images->list.items[walk->next_image];
		struct piece piece = {PIECE_IMAGE, .number = walk->next_image};
		if (image->node >= end)
			return;
		if (!image->node)
			continue;
		if (image->caption.data && !image->caption_is_kept)
			add_figure(walk, piece, image->caption);
		else
			add_image(walk, piece);
		if (apart)
			builder_end_passage(&walk->builder);
	}
}

void walk_passage(struct walk *walk, node_id id, struct piece passage)
{
	struct piece outer = walk->builder.passage;
	builder_end_passage(&walk->builder);
	walk->builder.passage = passage;
	walk_children(walk, id);
	builder_end_passage(&walk->builder);
	walk->builder.passage = outer;
}

static void visit_listing(struct walk *walk, node_id id)
{
	struct builder *builder = &walk->builder;
	struct buffer *text = &builder->outline->text;
	span code = code_block_add(text, walk->page, id);
	builder_end_passage(builder);
	if (!code.size)
		return;
	struct piece piece = {PIECE_TEXT, .offset = code.data - text->data,
			      .size = code.size};
	struct piece outer = builder->passage;
	builder->passage =
		builder_piece(builder, PIECE_LISTING,
			      code_block_language(walk->document, id));
	builder_add(builder, piece);
	builder_end_passage(builder);
	builder->passage = outer;
}

static uint32_t number_in(const struct document *document, node_id id,
			  const char *name, uint32_t usual)
{
	span text = span_trim(html_raw_attribute(document, id, name));
	uint64_t number;
	return span_read_number(text, 10, &number) && number <= 9999999 ? number
									: usual;
}

static struct item_numbers numbers_of(const struct document *document,
				      node_id list)
{
	bool is_reversed = html_raw_attribute(document, list, "reversed").data;
	uint32_t first = !is_reversed;
	html_each_child(child, document, list)
		first += is_reversed && html_tag(document, child) == TAG_LI;
	return (struct item_numbers){list,
				     number_in(document, list, "start", first),
				     is_reversed, is_reversed};
}

static void visit_list(struct walk *walk, node_id id, enum piece_kind kind)
{
	struct item_numbers outer = walk->numbers;
	walk->numbers = kind == PIECE_NUMBERS ? numbers_of(walk->document, id)
					      : (struct item_numbers){0};
	walk_inside(walk, id,
		    (struct piece){kind, .number = walk->numbers.next});
	builder_end_passage(&walk->builder);
	walk->numbers = outer;
}

static void visit_item(struct walk *walk, node_id id)
{
	struct item_numbers *numbers = &walk->numbers;
	struct piece item = {PIECE_ITEM};
	if (numbers->list) {
		uint32_t number =
			number_in(walk->document, id, "value", numbers->next);
		numbers->is_irregular |= number != numbers->next;
		numbers->next =
			numbers->is_reversed ? number - !!number : number + 1;
		item.column = numbers->is_irregular ? number + 1 : 0;
	}
	walk_inside(walk, id, item);
	builder_end_passage(&walk->builder);
}

/* A quotation, a callout or an embedded post. Returns false for any other. */
static bool visit_quote(struct walk *walk, node_id id)
{
	const struct document *document = walk->document;
	enum tag tag = html_tag(document, id);
	/* A wrapper around the whole text may have any name. */
	bool is_part = id != walk->start;
	enum callout callout = is_part && !walk->in_callout
				       ? page_callout(walk->page, id)
				       : CALLOUT_NONE;
	bool is_post = is_part && !walk->in_quote &&
		       page_markup_roles(walk->page, id) & MARKUP_ROLE(POST) &&
		       !html_find(document, id, TAG_BLOCKQUOTE);
	if (tag != TAG_BLOCKQUOTE && !callout && !is_post)
		return false;
	bool in_quote = walk->in_quote, in_callout = walk->in_callout;
	walk->in_quote = true;
	walk->in_callout |= callout;
	walk_inside(walk, id, (struct piece){PIECE_QUOTE, .number = callout});
	builder_end_passage(&walk->builder);
	walk->in_quote = in_quote;
	walk->in_callout = in_callout;
	return true;
}

/* A short row of a table for layout, such as a function's signature. */
static bool is_one_line(const struct document *document, node_id row)
{
	size_t size = 0;
	if (html_end(document, row) - row > LINE_NODE_LIMIT)
		return false;
	html_each_descendant(id, document, row) {
		const struct node *node = html_node(document, id);
		if (node->tag == TAG_TEXT)
			size += span_trim(html_raw_text(document, id)).size;
		else if (node->parent != row &&
			 (tag_has(node->tag, TRAIT_BLOCK) ||
			  node->tag == TAG_IMG))
			return false;
	}
	return size <= LINE_SIZE_LIMIT;
}

static void visit_line(struct walk *walk, node_id row)
{
	struct builder *builder = &walk->builder;
	builder_end_passage(builder);
	html_each_child(cell, walk->document, row) {
		if (!walk_drops(walk, cell))
			walk_children(walk, cell);
		else
			walk_visit(walk, cell);
		builder->gap = MAXIMUM(builder->gap, GAP_SPACE);
	}
	builder_end_passage(builder);
}

static void visit_block(struct walk *walk, node_id id)
{
	struct builder *builder = &walk->builder;
	enum tag tag = html_tag(walk->document, id);
	if (tag == TAG_BR) {
		builder_break(builder);
	} else if (tag == TAG_HR) {
		builder_end_passage(builder);
		builder->rule_is_due = true;
	} else if (tag_has(tag, TRAIT_HEADING)) {
		walk_passage(walk, id,
			     (struct piece){PIECE_HEADING,
					    .number = tag - TAG_H1 + 1,
					    .column = id});
	} else if (tag == TAG_TR && is_one_line(walk->document, id)) {
		visit_line(walk, id);
	} else if (tag == TAG_UL || tag == TAG_MENU) {
		visit_list(walk, id, PIECE_BULLETS);
	} else if (tag == TAG_OL) {
		visit_list(walk, id, PIECE_NUMBERS);
	} else if (tag == TAG_LI) {
		visit_item(walk, id);
	} else if (tag_is_cell(tag) || !visit_quote(walk, id)) {
		walk_passage(walk, id, builder->passage);
	}
}

/* The choice of blocks goes by text, of which these have none that counts. */
static void rescue_inserts(struct walk *walk, node_id id)
{
	const struct document *document = walk->document;
	node_id end = html_end(document, id);
	if (end <= walk->first || id >= walk->end ||
	    end - id > INSERT_NODE_LIMIT)
		return;
	/* A formula among dropped words goes with them. */
	bool is_alone = true;
	for (node_id inner = id + 1; inner < end; inner++) {
		const struct node *node = html_node(document, inner);
		if (node->tag == TAG_TEXT)
			is_alone &=
				span_trim(html_raw_text(document, inner)).size <
				sizeof "(10.10)";
		else if (walk_player(walk, inner) ||
			 (is_alone && walk_formula(walk, inner)) ||
			 html_is_unseen(node))
			inner = node->end - 1;
	}
}

static void skip(struct walk *walk, node_id id)
{
	const struct node *node = html_node(walk->document, id);
	bool is_block = tag_has(node->tag, TRAIT_BLOCK);
	if (is_block)
		builder_end_passage(&walk->builder);
	if (walk->body && walk->body->blocks.count && !html_is_unseen(node))
		rescue_inserts(walk, id);
	if (is_block)
		builder_end_passage(&walk->builder);
	walk_add_images(walk, node->end, is_block);
}

static void visit_element(struct walk *walk, node_id id)
{
	bool is_dropped = walk_drops(walk, id);
	bool may_be_insert = (walk->body && walk->body->blocks.count) ||
			     !is_dropped ||
			     html_is_unseen(html_node(walk->document, id));
	if (walk_is_note(walk, id) ||
	    (walk->in_note && walk_is_note_ornament(walk, id)))
		walk_pass_images(walk, html_end(walk->document, id));
	else if (may_be_insert &&
		 (walk_formula(walk, id) || walk_player(walk, id)))
		return;
	else if (is_dropped)
		skip(walk, id);
	else if (page_is_code_block(walk->page, id))
		visit_listing(walk, id);
	else if (page_is_table(walk->page, id))
		walk_table(walk, id);
	else if (tag_has(html_tag(walk->document, id), TRAIT_BLOCK))
		visit_block(walk, id);
	else
		walk_inline(walk, id);
}

void walk_visit(struct walk *walk, node_id id)
{
	if (html_tag(walk->document, id) != TAG_TEXT)
		visit_element(walk, id);
	else if (!walk_drops(walk, id))
		walk_text(walk, id);
}

/* Part of a listing, or of a table, is read as part of the whole. */
static node_id start_of(const struct document *document, node_id root)
{
	node_id pre = html_ancestor(document, root, TAG_PRE);
	if (pre)
		return pre;
	enum tag tag = html_tag(document, root);
	if (tag == TAG_TR || tag == TAG_TBODY || tag == TAG_THEAD)
		return html_ancestor(document, root, TAG_TABLE);
	return root;
}

static struct walk begin(struct outline *outline, struct page *page,
			 const struct images *images, bool styled)
{
	outline->images = images;
	outline->notes.count = outline->note_holders.count = 0;
	return (struct walk){.builder = builder_begin(outline),
			     .page = page,
			     .document = &page->document,
			     .images = images,
			     .address_room =
				     4 * page->document.source.size + MEGABYTE,
			     .styled = styled};
}

/* From the end of the text before the kept text, to the start of that after. */
static void find_reach(struct walk *walk)
{
	node_id after = 0;
	walk->end = html_end(walk->document, 0);
	/* One element's outline has no blocks. */
	if (!walk->body->blocks.count) {
		walk->first = walk->body->root;
		walk->end = html_end(walk->document, walk->first);
	}
	vector_each(block, &walk->body->blocks) {
		if (block->kept && !after && !walk->first)
			walk->first = block == walk->body->blocks.items
					      ? 1
					      : block[-1].end;
		if (block->kept)
			after = block->end;
	}
	vector_each(block, &walk->body->blocks)
		if (block->first >= after && block->size > 100) {
			walk->end = block->first;
			break;
		}
}

void outline_build(struct outline *outline, struct page *page,
		   const struct body *body, const struct images *images,
		   bool styled)
{
	struct walk walk = begin(outline, page, images, styled);
	walk.body = body;
	find_reach(&walk);
	node_id start = start_of(walk.document, body->root);
	walk_add_images(&walk, start, true);
	if (start) {
		walk.start = start;
		walk_find_notes(&walk, start);
		walk_visit(&walk, start);
	}
	builder_end_passage(&walk.builder);
	walk_add_images(&walk, html_end(walk.document, 0), true);
	walk_add_notes(&walk);
	outline_find_tex(outline);
}

void outline_free(struct outline *outline)
{
	vector_free(&outline->pieces);
	vector_free(&outline->notes);
	vector_free(&outline->note_holders);
	buffer_free(&outline->text);
}
