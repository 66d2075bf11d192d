/* One walk of the tree, which cuts its text into blocks. */
#include "extract/body/body_work.h"
#include "page/tables.h"
#include "page/texts.h"
#include "web/html/text.h"

#define MENU_ENTRY_SIZE 160
#define MENU_LINKS 3
#define FOOTER_LINKS 10
/* Lists of links that may be all that a page has, as on a front page. */
#define SIDE_ROLES                                                             \
	(ROLE(ASIDE) | ROLE(RELATED) | ROLE(SHARE) | ROLE(DIALOG) |            \
	 ROLE(FILTER))
/* So they count as menus only beside this many times their size of prose. */
#define SIDE_PROSE_RATIO 4

struct cutter {
	struct body *body;
	struct body_work *work;
	struct block block; /* open if it has a size */
	struct body_detail detail;
	struct text_writer writer;
	node_id line_end;  /* where the open block's element ends */
	node_id whole_end; /* of a <pre> or a row, in which nothing cuts */
	uint32_t last_box;
	node_id headline;
	node_id long_text; /* the last that showed an element to be no menu */
	node_id no_menu_until; /* elements that start before it are no menus */
};

static void count_up(uint8_t *count)
{
	*count += *count < UINT8_MAX;
}

static void close_block(struct cutter *cutter)
{
	struct block *block = &cutter->block;
	struct body_detail *detail = &cutter->detail;
	const struct box *holder = box_at(cutter->work, detail->holder);

	if (!block->size)
		return;
	detail->offset = (uint32_t)cutter->writer.start;
	detail->line = holder->line;
	block->element = box_at(cutter->work, holder->line)->node;
	if (holder->style & STYLE_HIDDEN)
		block->flags |= BLOCK_HIDDEN;
	if (holder->style & STYLE_CAPTION)
		block->flags |= BLOCK_CAPTION;
	if (detail->control_size == block->size)
		block->flags |= BLOCK_CONTROL;

	vector_push(&cutter->body->blocks, *block);
	vector_push(&cutter->work->details, *detail);
	*block = (struct block){0};
	memory_clear(detail, sizeof *detail);
	cutter->writer = text_begin(&cutter->work->text);
}

static void open_block(struct cutter *cutter, node_id id, uint32_t box)
{
	const struct body_work *work = cutter->work;
	node_id element = box_at(work, box_at(work, box)->line)->node;

	cutter->block.first = id;
	cutter->detail.holder = box;
	cutter->line_end = id < cutter->whole_end
				   ? cutter->whole_end
				   : html_end(work->document, element);
}

static void add_to_block(struct cutter *cutter, node_id id)
{
	struct body_work *work = cutter->work;
	struct block *block = &cutter->block;
	struct body_detail *detail = &cutter->detail;
	uint32_t box = box_make(work, html_parent(work->document, id));
	unsigned style = box_at(work, box)->style;
	size_t before = work->text.size;
	uint32_t size;

	if (style & STYLE_MUTED)
		return;
	text_add_leaf(&cutter->writer, work->document, id);
	size = (uint32_t)(work->text.size - before);
	if (!size)
		return;
	if (!block->size) {
		open_block(cutter, id, box);
		detail->opens_linked = style & STYLE_LINK;
	}
	detail->ends_linked = style & STYLE_LINK;
	while (!box_contains(work, detail->holder, box))
		detail->holder = box_at(work, detail->holder)->parent;
	block->end = id + 1;
	block->size += size;
	block->link_size += style & STYLE_LINK ? size : 0;
	detail->bold_size += style & STYLE_BOLD ? size : 0;
	detail->italic_size += style & STYLE_ITALIC ? size : 0;
	detail->control_size += style & STYLE_CONTROL ? size : 0;
	if ((style & STYLE_LINK) && box != cutter->last_box)
		count_up(&detail->links);
	cutter->last_box = box;
}

static bool is_beside_prose(struct page *page, const struct box *box)
{
	if (!(box->style & STYLE_HIDDEN) &&
	    !(box->roles && page_element(page, box->node)->roles & SIDE_ROLES))
		return false;
	const struct page_text *first = page_text_from(page, box->node);
	const struct page_text *end =
		page_text_from(page, html_end(&page->document, box->node));
	size_t prose = page_prose_size(page) -
		       (end->prose_before - first->prose_before);

	return (size_t)(end->size_before - first->size_before) *
		       SIDE_PROSE_RATIO <
	       prose;
}

/* Whether an element that may be a menu holds just links and labels. */
static bool is_menu(struct cutter *cutter, const struct box *box)
{
	const struct document *document = cutter->work->document;
	size_t links = 0, texts = 0;

	if (box->node < cutter->no_menu_until)
		return false;
	bool is_named = box->roles & ROLE(MENU) ||
			is_beside_prose(cutter->work->page, box);

	if (!(is_named || box->roles & ROLE(FOOTER)) ||
	    html_contains(document, box->node, cutter->long_text) ||
	    html_contains(document, box->node, cutter->headline))
		return false;
	html_each_descendant(id, document, box->node) {
		const struct node *node = html_node(document, id);
		bool is_text = (node->tag == TAG_TEXT) &
			       !(node->flags & (NODE_BLANK | NODE_RAW));

		links += node->tag == TAG_A;
		texts += is_text;
		if (is_text & (node->size > MENU_ENTRY_SIZE)) {
			cutter->long_text = id;
			return false;
		}
	}
	cutter->no_menu_until = html_end(document, box->node);
	/* A short footer may be the article's own, with its byline. */
	return links >= (is_named ? MENU_LINKS : FOOTER_LINKS) &&
	       links * 2 >= texts;
}

/*
 * Returns the next node to visit. Menus are a third of most pages, so all but
 * the first entry of each is passed over.
 */
static node_id meet_text(struct cutter *cutter, node_id id)
{
	struct body_work *work = cutter->work;
	size_t first_new = work->boxes.count;
	bool opens = !cutter->block.size;

	add_to_block(cutter, id);
	for (size_t i = first_new; i < work->boxes.count; i++)
		box_at(work, i)->first_block = cutter->body->blocks.count;
	for (size_t i = first_new;
	     opens && cutter->block.size && i < work->boxes.count; i++)
		if (is_menu(cutter, box_at(work, i))) {
			node_id menu = box_at(work, i)->node;

			cutter->block.flags |= BLOCK_MENU;
			close_block(cutter);
			vector_last(&cutter->body->blocks)->element = menu;
			return html_end(work->document, menu);
		}
	return id + 1;
}

/* A row of data is one block, unless its cells hold blocks of their own. */
static bool is_one_line(struct page *page, node_id row)
{
	const struct document *document = &page->document;
	node_id table = html_ancestor(document, row, TAG_TABLE);

	if (!table || !page_table(page, table)->is_data)
		return false;
	html_each_descendant(id, document, row)
		if (tag_has(html_tag(document, id), TRAIT_BLOCK) &&
		    html_parent(document, id) != row)
			return false;
	return true;
}

static void meet_edge(struct cutter *cutter, node_id id)
{
	const struct document *document = cutter->work->document;
	enum tag tag = html_tag(document, id);
	bool was_open = cutter->block.size;

	if (id < cutter->whole_end) {
		cutter->writer.space_due = true;
		return;
	}
	close_block(cutter);

	if (tag != TAG_BR || was_open)
		cutter->detail.after_break = tag == TAG_BR;
	if (tag == TAG_PRE ||
	    (tag == TAG_TR && is_one_line(cutter->work->page, id)))
		cutter->whole_end = html_end(document, id);
}

/* Many sites have a login form in a corner of every page. */
static void count_password(struct body_work *work, node_id input)
{
	const role_set corners = ROLE(HEADER) | ROLE(MENU) | ROLE(ASIDE) |
				 ROLE(WIDGET) | ROLE(DIALOG) | ROLE(FOOTER) |
				 ROLE(COMMENT);

	if (!span_is_nocase(html_raw_attribute(work->document, input, "type"),
			    "password"))
		return;
	if (page_element(work->page, input)->hiding ||
	    page_role_around(work->page, input, HTML_DEPTH_LIMIT, corners))
		work->census.passwords_aside++;
	else
		work->census.passwords++;
}

/* Returns the next node to visit. */
static node_id meet_element(struct cutter *cutter, node_id id)
{
	const struct node *node = html_node(cutter->work->document, id);
	struct body_census *census = &cutter->work->census;

	switch (node->tag) {
	case TAG_IMG:
	case TAG_IFRAME:
		count_up(&cutter->detail.pictures);
		census->pictures++;
		return node->end;
	case TAG_INPUT:
		count_password(cutter->work, id);
		/* fall through */
	case TAG_SELECT:
	case TAG_TEXTAREA:
	case TAG_DATALIST:
		count_up(&cutter->detail.fields);
		census->fields++;
		return node->end;
	case TAG_SVG:
	case TAG_TITLE:
		return node->end;
	case TAG_CODE:
	case TAG_TT:
	case TAG_VAR:
	case TAG_PRE:
		census->code++;
		/* fall through */
	default:
		if (tag_has(node->tag, TRAIT_BLOCK))
			meet_edge(cutter, id);
		return tag_has(node->tag, TRAIT_UNSEEN) ? node->end : id + 1;
	}
}

/* A headline that is only part of a block leaves the block to the model. */
static void mark_headline(struct body *body, node_id headline)
{
	struct body_work *work = body->work;
	node_id end = html_end(work->document, headline);

	work->headline = 0;
	for (size_t i = 0; headline && i < body->blocks.count; i++) {
		struct block *block = &body->blocks.items[i];

		if (block->first >= end)
			break;
		work->headline = (uint32_t)i + 1;
		if (block->first >= headline && block->end <= end)
			block->flags |= BLOCK_HEADLINE;
	}
}

void blocks_cut(struct body *body, node_id headline, bool with_menus)
{
	struct body_work *work = body->work;
	const struct document *document = work->document;
	struct cutter cutter = {.body = body,
				.work = work,
				.headline = headline,
				.no_menu_until = with_menus ? UINT32_MAX : 0};
	node_id end = document->body ? html_end(document, document->body) : 0;

	body->blocks.count = work->details.count = work->text.size = 0;
	cutter.writer = text_begin(&work->text);
	boxes_begin(work);
	for (node_id id = document->body; id < end;) {
		const struct node *node = html_node(document, id);

		if (id >= cutter.line_end && cutter.block.size)
			close_block(&cutter);
		if (node->tag != TAG_TEXT) {
			id = meet_element(&cutter, id);
		} else if (node->flags & NODE_BLANK) {
			cutter.writer.space_due = true;
			id++;
		} else {
			id = meet_text(&cutter, id);
		}
	}
	close_block(&cutter);
	mark_headline(body, headline);
}
