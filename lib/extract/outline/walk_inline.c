/* What lies inside a passage: text, styles, links, formulas and players. */
#include "core/utf8.h"
#include "extract/outline/walk.h"
#include "page/address.h"
#include "page/anchors.h"
#include "page/elements.h"
#include "page/formulas.h"
#include "page/marks.h"
#include "web/html/text.h"

/* A link around many blocks would be written again for each. */
#define LINK_NODE_LIMIT 64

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

void walk_text(struct walk *walk, node_id id)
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
		/* A note may open with its own number, as in "[1] See…". */
		span label = walk->note_label;
		walk->note_label = NO_SPAN;
		if (label.size && (start += outline_label_size(
					   span_skip(buffer_span(out), start),
					   label)) == out->size)
			return;
		builder_add(
			&walk->builder,
			(struct piece){walk->in_code ? PIECE_CODE : PIECE_TEXT,
				       .offset = start,
				       .size = out->size - start});
	}
	if (writer.space_due)
		raise_gap(walk);
}

static bool writes_links(const struct walk *walk)
{
	return walk->styled && !walk->builder.outline->omits.links;
}

static void visit_link(struct walk *walk, node_id id)
{
	span href = html_raw_attribute(walk->document, id, "href");
	bool in_heading = walk->builder.passage.kind == PIECE_HEADING;
	bool stays_here = anchor_points_within(walk->page, id);
	if (walk_note_mark(walk, id))
		return;
	if (in_heading && stays_here)
		href = NO_SPAN;
	span address = NO_SPAN;
	size_t node_count = html_end(walk->document, id) - id;
	if (writes_links(walk) && walk->address_room &&
	    node_count <= LINK_NODE_LIMIT)
		address = address_resolve(walk->page, href, ADDRESS_OF_LINK);
	walk->address_room -=
		MINIMUM(walk->address_room, address.size * node_count / 2);
	if (address.size)
		walk_inside(walk, id,
			    builder_piece(&walk->builder, PIECE_LINK, address));
	else
		walk_children(walk, id);
}

static void visit_code(struct walk *walk, node_id id)
{
	bool outer = walk->in_code;
	walk->in_code = walk->styled;
	walk_children(walk, id);
	walk->in_code = outer;
}

/* A box that opens an item makes it a task. */
static void visit_input(struct walk *walk, node_id id)
{
	struct builder *builder = &walk->builder;
	const struct builder_nest *nest = &builder->containers;
	node_id item = html_ancestor(walk->document, id, TAG_LI);
	if (!item || nest->opened == nest->count ||
	    nest->pieces[nest->count - 1].kind != PIECE_ITEM ||
	    (walk->body && body_verdict(walk->body, item) != VERDICT_KEPT) ||
	    !span_is_nocase(html_raw_attribute(walk->document, id, "type"),
			    "checkbox") ||
	    page_markup_roles(walk->page, id) & MARKUP_ROLE(SWITCH))
		return;
	bool is_done = html_raw_attribute(walk->document, id, "checked").data;
	builder_add(builder, builder_piece(builder, PIECE_TASK,
					   span_of(is_done ? "[x]" : "[ ]")));
	raise_gap(walk);
}

/*
 * Whether an element that has no kept text of its own belongs to the text all
 * the same: it lies amid it, in no box that is about something else.
 */
static bool is_amid_text(struct walk *walk, node_id id)
{
	const role_set others = ROLE(ADVERT) | ROLE(RELATED) | ROLE(ASIDE) |
				ROLE(APPEAL) | ROLE(COMMENT) | ROLE(MENU) |
				ROLE(FOOTER) | ROLE(TEASER) | ROLE(CONSENT);
	if (!walk->body)
		return true;
	if (id < walk->first || id >= walk->end)
		return false;
	for (node_id up = id;
	     up && body_verdict(walk->body, up) != VERDICT_KEPT;
	     up = html_parent(walk->document, up))
		if (page_roles(walk->page, up) & others ||
		    (up != id &&
		     page_element(walk->page, up)->own_hiding & HIDING_UNSEEN))
			return false;
	return true;
}

bool walk_formula(struct walk *walk, node_id id)
{
	struct builder *builder = &walk->builder;
	struct buffer *text = &builder->outline->text;
	size_t start = text->size;
	enum formula kind = page_formula(walk->page, id, text);
	if (!kind)
		return false;
	walk_pass_images(walk, html_end(walk->document, id));
	if (kind == FORMULA_TWIN || text->size == start ||
	    !is_amid_text(walk, id))
		return true;
	bool is_apart = kind == FORMULA_DISPLAY &&
			builder->passage.kind == PIECE_PARAGRAPH;
	if (is_apart)
		builder_end_passage(builder);
	builder_add(builder, (struct piece){PIECE_FORMULA,
					    .number = kind == FORMULA_DISPLAY,
					    .offset = start,
					    .size = text->size - start});
	if (is_apart)
		builder_end_passage(builder);
	return true;
}

bool walk_player(struct walk *walk, node_id id)
{
	enum tag tag = html_tag(walk->document, id);
	if (tag != TAG_IFRAME && tag != TAG_VIDEO && tag != TAG_AUDIO)
		return false;
	struct builder *builder = &walk->builder;
	struct player player = writes_links(walk) ? page_player(walk->page, id)
						  : (struct player){0};
	span url = player.reference.data && is_amid_text(walk, id) &&
				   !(page_element(walk->page, id)->own_hiding &
				     HIDING_UNSEEN)
			   ? address_resolve(walk->page, player.reference,
					     ADDRESS_OF_FILE)
			   : NO_SPAN;
	/* A <noscript> repeats the player before it. */
	if (!url.size || span_equal(url, walk->last_player))
		return true;
	walk->last_player = url;
	bool is_apart = !builder->in_passage;
	raise_gap(walk);
	if (!builder_enter(builder, builder_piece(builder, PIECE_LINK, url)))
		return true;
	builder_add(builder,
		    builder_piece(builder, PIECE_PLAYER, player.title));
	builder_leave(builder, PIECE_LINK);
	if (is_apart)
		builder_end_passage(builder);
	raise_gap(walk);
	return true;
}

void walk_inline(struct walk *walk, node_id id)
{
	static const uint8_t styles[TAG_COUNT] = {
		[TAG_EM] = PIECE_EMPHASIS,     [TAG_I] = PIECE_EMPHASIS,
		[TAG_STRONG] = PIECE_STRONG,   [TAG_B] = PIECE_STRONG,
		[TAG_DEL] = PIECE_DELETED,     [TAG_S] = PIECE_DELETED,
		[TAG_STRIKE] = PIECE_DELETED,  [TAG_SUB] = PIECE_SUBSCRIPT,
		[TAG_SUP] = PIECE_SUPERSCRIPT,
	};
	enum tag tag = html_tag(walk->document, id);
	span emoji = tag == TAG_IMG ? page_emoji(walk->page, id) : NO_SPAN;
	if (emoji.size ||
	    page_is_control_sign(walk->page, id,
				 walk->builder.passage.kind == PIECE_HEADING)) {
		walk_pass_images(walk, html_end(walk->document, id));
		if (emoji.size && is_amid_text(walk, id))
			builder_add(&walk->builder,
				    builder_piece(&walk->builder, PIECE_TEXT,
						  emoji));
		return;
	}
	if (page_markup_roles(walk->page, id) & MARKUP_ROLE(SPACED))
		raise_gap(walk);
	walk_add_images(walk, id + 1, false);
	/* Plain text needs these two, to keep a power apart from its number. */
	bool is_styled = (walk->styled && !walk->in_code) || tag == TAG_SUP ||
			 tag == TAG_SUB;
	if (tag == TAG_INPUT)
		visit_input(walk, id);
	else if (tag == TAG_A)
		visit_link(walk, id);
	else if (tag == TAG_CODE || tag == TAG_KBD || tag == TAG_SAMP ||
		 tag == TAG_TT)
		visit_code(walk, id);
	else if (styles[tag] && is_styled)
		walk_inside(walk, id, (struct piece){styles[tag]});
	else
		walk_children(walk, id);
}
