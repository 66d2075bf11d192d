/* The one walk of an article's kept nodes. */
#include "extract/outline/outline.h"

#include "core/limits.h"
#include "core/utf8.h"
#include "extract/outline/builder.h"
#include "extract/outline/code_block.h"
#include "page/address.h"
#include "page/tables.h"
#include "web/html/text.h"

/* A link around many blocks would be written again for each. */
#define LINK_NODE_LIMIT 64

struct walk {
	struct builder builder;
	struct page *page;
	struct document *document;
	const struct body *body;
	const struct images *images;
	size_t next_image;
	size_t address_room; /* keeps links in proportion to the page */
	bool styled, in_code;
};

static void visit(struct walk *walk, node_id id);

static bool is_dropped(const struct walk *walk, node_id id)
{
	return body_verdict(walk->body, id) == VERDICT_DROPPED ||
	       html_is_unseen(html_node(walk->document, id));
}

static void visit_children(struct walk *walk, node_id id)
{
	html_each_child(child, walk->document, id)
		visit(walk, child);
}

static void visit_inside(struct walk *walk, node_id id, struct piece piece)
{
	bool entered = builder_enter(&walk->builder, piece);
	visit_children(walk, id);
	if (entered)
		builder_leave(&walk->builder, piece.kind);
}

static void raise_gap(struct walk *walk)
{
	walk->builder.gap = MAXIMUM(walk->builder.gap, GAP_SPACE);
}

/* A lone character for private use is a picture in some font of icons. */
static bool is_icon(span text)
{
	text = span_trim(text);
	return text.size == 3 &&
	       utf8_next(&text.data, text.data + 3) - 0xE000 < 0x1900;
}

static void visit_text(struct walk *walk, node_id id)
{
	if (html_node(walk->document, id)->flags & NODE_BLANK) {
		raise_gap(walk);
		return;
	}
	/* As the writer starts at 0, a leading space is written, and shows. */
	struct buffer *out = &walk->builder.outline->text;
	struct text_writer writer = {out, 0, walk->builder.gap != GAP_NONE};
	size_t start = out->size;
	text_add_leaf(&writer, walk->document, id);
	if (is_icon(span_skip(buffer_span(out), start))) {
		raise_gap(walk);
	} else if (out->size > start) {
		if (out->data[start] == ' ') {
			raise_gap(walk);
			start++;
		}
		builder_add(
			&walk->builder,
			(struct piece){walk->in_code ? PIECE_CODE : PIECE_TEXT,
				       .offset = start,
				       .size = out->size - start});
	}
	if (writer.parted)
		raise_gap(walk);
}

static void add_figure(struct walk *walk, struct piece image, span caption)
{
	struct builder *builder = &walk->builder;
	struct piece outer = builder->passage;
	bool entered = builder_enter(builder, (struct piece){PIECE_FIGURE});
	builder->passage = (struct piece){PIECE_PARAGRAPH};
	builder_add(builder, image);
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

/* Adds the images that lie before `end`, and have not been added. */
static void add_images(struct walk *walk, node_id end, bool apart)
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
			builder_add(&walk->builder, piece);
		if (apart)
			builder_end_passage(&walk->builder);
	}
}

static void visit_passage(struct walk *walk, node_id id, struct piece passage)
{
	struct piece outer = walk->builder.passage;
	builder_end_passage(&walk->builder);
	walk->builder.passage = passage;
	visit_children(walk, id);
	builder_end_passage(&walk->builder);
	walk->builder.passage = outer;
}

static void visit_listing(struct walk *walk, node_id id)
{
	struct builder *builder = &walk->builder;
	struct buffer *text = &builder->outline->text;
	span code = code_block_add(text, walk->page, walk->body, id);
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

static bool is_row_kept(const struct walk *walk, const struct page_table *table,
			size_t row)
{
	return !is_dropped(walk, table->rows[row].node);
}

/* How many kept rows a cell spans from this one on; 0 if it was written above.
 */
static uint16_t rows_to_write(const struct walk *walk,
			      const struct page_table *table,
			      const struct table_cell *cell, size_t row)
{
	uint16_t count = 0;
	for (size_t above = row; above-- > cell->row;)
		if (is_row_kept(walk, table, above))
			return 0;
	for (; row < cell->row + cell->rows; row++)
		count += is_row_kept(walk, table, row);
	return count;
}

static void visit_row(struct walk *walk, const struct page_table *table,
		      size_t row)
{
	struct builder *builder = &walk->builder;
	builder_enter(builder, (struct piece){PIECE_ROW});
	for (uint32_t column = 0; column < table->rows[row].width; column++) {
		const struct table_cell *cell =
			page_table_cell(table, row, column);
		if (!cell ||
		    (column && cell == page_table_cell(table, row, column - 1)))
			continue;
		bool is_head = html_tag(walk->document, cell->node) == TAG_TH;
		struct piece piece = {
			is_head ? PIECE_HEAD_CELL : PIECE_CELL,
			.rows = rows_to_write(walk, table, cell, row),
			.column = column,
			.number = cell->column + cell->columns - column};
		if (!piece.rows)
			continue;
		builder_enter(builder, piece);
		builder_open(builder);
		visit(walk, cell->node);
		builder_leave(builder, piece.kind);
	}
	builder_leave(builder, PIECE_ROW);
}

static void visit_table(struct walk *walk, node_id id)
{
	struct builder *builder = &walk->builder;
	const struct page_table *table = page_table(walk->page, id);
	if (body_verdict(walk->body, id) != VERDICT_KEPT ||
	    builder->containers.count + 1 >= OUTLINE_DEPTH_LIMIT ||
	    !table->is_data || table->has_nested) {
		visit_passage(walk, id, builder->passage);
		return;
	}
	html_each_child(child, walk->document, id)
		if (html_tag(walk->document, child) == TAG_CAPTION)
			visit(walk, child);
	builder_enter(builder, (struct piece){PIECE_TABLE});
	table = page_table_grid(walk->page, id);
	for (size_t row = 0; row < table->row_count; row++)
		if (is_row_kept(walk, table, row))
			visit_row(walk, table, row);
	builder_leave(builder, PIECE_TABLE);
}

/* The mark that manuals put beside a heading or a term, to link to it. */
static bool is_anchor_mark(struct walk *walk, node_id id)
{
	if (html_end(walk->document, id) - id > 4)
		return false;
	span text = html_text(walk->document, id);
	return span_is(text, "#") || span_is(text, "¶") || span_is(text, "§") ||
	       span_is(text, "🔗");
}

static void visit_link(struct walk *walk, node_id id)
{
	span href = html_raw_attribute(walk->document, id, "href");
	bool in_heading = walk->builder.passage.kind == PIECE_HEADING;
	bool stays_here = span_starts(href, "#");
	if ((in_heading || stays_here) && is_anchor_mark(walk, id))
		return;
	if (in_heading && stays_here)
		href = NO_SPAN;
	span address = NO_SPAN;
	size_t node_count = html_end(walk->document, id) - id;
	if (walk->styled && walk->address_room && node_count <= LINK_NODE_LIMIT)
		address = address_resolve(walk->page, href, ADDRESS_OF_LINK);
	walk->address_room -=
		MINIMUM(walk->address_room, address.size * node_count / 2);
	if (address.size)
		visit_inside(
			walk, id,
			builder_piece(&walk->builder, PIECE_LINK, address));
	else
		visit_children(walk, id);
}

static void visit_code(struct walk *walk, node_id id)
{
	bool outer = walk->in_code;
	walk->in_code = walk->styled;
	visit_children(walk, id);
	walk->in_code = outer;
}

static void visit_inline(struct walk *walk, node_id id)
{
	static const uint8_t styles[TAG_COUNT] = {
		[TAG_EM] = PIECE_EMPHASIS,     [TAG_I] = PIECE_EMPHASIS,
		[TAG_STRONG] = PIECE_STRONG,   [TAG_B] = PIECE_STRONG,
		[TAG_DEL] = PIECE_DELETED,     [TAG_S] = PIECE_DELETED,
		[TAG_STRIKE] = PIECE_DELETED,  [TAG_SUB] = PIECE_SUBSCRIPT,
		[TAG_SUP] = PIECE_SUPERSCRIPT,
	};
	enum tag tag = html_tag(walk->document, id);
	add_images(walk, id + 1, false);
	if (tag == TAG_A)
		visit_link(walk, id);
	else if (tag == TAG_CODE || tag == TAG_KBD || tag == TAG_SAMP ||
		 tag == TAG_TT)
		visit_code(walk, id);
	else if (styles[tag] && walk->styled && !walk->in_code)
		visit_inside(walk, id, (struct piece){styles[tag]});
	else
		visit_children(walk, id);
}

static uint32_t first_number_of(const struct document *document, node_id list)
{
	span text = span_trim(html_raw_attribute(document, list, "start"));
	uint64_t number;
	return span_read_number(text, 10, &number) && number <= 9999999 ? number
									: 1;
}

static void visit_container(struct walk *walk, node_id id, enum piece_kind kind)
{
	struct piece piece = {kind};
	if (kind == PIECE_NUMBERS)
		piece.number = first_number_of(walk->document, id);
	visit_inside(walk, id, piece);
	builder_end_passage(&walk->builder);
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
		visit_passage(walk, id,
			      (struct piece){PIECE_HEADING,
					     .number = tag - TAG_H1 + 1});
	} else if (tag == TAG_PRE || tag == TAG_XMP || tag == TAG_LISTING) {
		visit_listing(walk, id);
	} else if (tag == TAG_TABLE) {
		visit_table(walk, id);
	} else if (tag == TAG_BLOCKQUOTE) {
		visit_container(walk, id, PIECE_QUOTE);
	} else if (tag == TAG_UL || tag == TAG_MENU) {
		visit_container(walk, id, PIECE_BULLETS);
	} else if (tag == TAG_OL) {
		visit_container(walk, id, PIECE_NUMBERS);
	} else if (tag == TAG_LI) {
		visit_container(walk, id, PIECE_ITEM);
	} else {
		visit_passage(walk, id, builder->passage);
	}
}

static void skip(struct walk *walk, node_id id)
{
	const struct node *node = html_node(walk->document, id);
	bool is_block = tag_has(node->tag, TRAIT_BLOCK);
	if (is_block)
		builder_end_passage(&walk->builder);
	add_images(walk, node->end, is_block);
}

static void visit(struct walk *walk, node_id id)
{
	enum tag tag = html_tag(walk->document, id);
	if (is_dropped(walk, id)) {
		skip(walk, id);
		return;
	}
	if (tag == TAG_TEXT)
		visit_text(walk, id);
	else if (tag_has(tag, TRAIT_BLOCK))
		visit_block(walk, id);
	else
		visit_inline(walk, id);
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

void outline_build(struct outline *outline, struct page *page,
		   const struct body *body, const struct images *images,
		   bool styled)
{
	struct walk walk = {.builder = builder_begin(outline),
			    .page = page,
			    .document = &page->document,
			    .body = body,
			    .images = images,
			    .address_room =
				    4 * page->document.source.size + MEGABYTE,
			    .styled = styled};
	outline->images = images;
	node_id start = start_of(walk.document, body->root);
	add_images(&walk, start, true);
	if (start)
		visit(&walk, start);
	builder_end_passage(&walk.builder);
	add_images(&walk, html_end(walk.document, 0), true);
}

void outline_free(struct outline *outline)
{
	vector_free(&outline->pieces);
	buffer_free(&outline->text);
}
