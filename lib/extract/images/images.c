#include "extract/images/images.h"

#include "page/address.h"
#include "page/anchors.h"
#include "page/elements.h"
#include "page/formulas.h"
#include "page/main_picture.h"
#include "page/marks.h"
#include "page/meta_tags.h"
#include "page/picture.h"
#include "web/html/text.h"

/* How far from its picture a caption or a link may be, in levels. */
#define CLIMB_LIMIT 10
#define CAPTION_SIZE_LIMIT 700
#define CAPTION_BLOCK_LIMIT 8
#define CAPTION_NODE_LIMIT 200
/* A box this small holds a picture and its words, and nothing else. */
#define FRAME_NODE_LIMIT 40
#define SENTENCE_SIZE 30
#define IMAGE_LIMIT 2000
/* A shorter name of a file, such as "image", tells nothing. */
#define STEM_SIZE 7

struct search {
	struct images *images;
	struct page *page;
	struct document *document;
	const struct body *body;
	node_id headline;
	node_id text_start, text_end; /* of the kept blocks */
	size_t block;                 /* the first that is after the picture */
	node_id previous;             /* the last picture taken */
	size_t count;                 /* of those taken, with repeats */
};

static bool is_small(struct picture picture)
{
	unsigned width = picture.width, height = picture.height;
	return (width && width < 120) || (height && height < 70) ||
	       (width && height && width <= 150 && height <= 150) ||
	       (picture.widest && picture.widest < 200);
}

static bool is_sizable(struct picture picture)
{
	return picture.reference.data && !is_small(picture);
}

/* The start of a file's name, which its other sizes are likely to share. */
static span stem_of(span reference)
{
	span rest = reference, path = span_cut(&rest, '?'), stem = NO_SPAN;
	/* Before the name, or after it, a folder may give a size. */
	for (int i = 0; i < 2 && stem.size < STEM_SIZE; i++) {
		const char *slash =
			path.size ? memrchr(path.data, '/', path.size) : NULL;
		if (!slash)
			break;
		rest = span_between(slash + 1, span_end(path));
		path = span_between(path.data, slash);
		stem = span_cut(&rest, '.');
	}
	return stem.size < STEM_SIZE
		       ? NO_SPAN
		       : span_head(stem, stem.size - stem.size / 4);
}

/* A site's own graphics have short names, and are seldom photographs. */
static bool is_graphic(span reference)
{
	return (span_ends(reference, ".png") && !stem_of(reference).data) ||
	       span_ends(reference, ".gif") || span_ends(reference, ".svg");
}

/* A teaser's picture leads to another page; an article's to itself, larger. */
static bool leads_away(const struct search *search, node_id id)
{
	const struct document *document = search->document;
	for (int level = 0; id && html_tag(document, id) != TAG_A; level++)
		id = level < CLIMB_LIMIT ? html_parent(document, id) : 0;
	span href = span_trim(
		span_head(html_raw_attribute(document, id, "href"), 2048));
	if (!href.size || span_find_byte(href, '#') ||
	    span_starts(href, "javascript:") ||
	    roles_of_url(href) & (URL_ROLE(PICTURE) | URL_ROLE(ZOOM)) ||
	    page_roles(search->page, id) & ROLE(ZOOM))
		return false;
	return !anchor_stays_here(search->page, id);
}

static bool is_article_wide(const struct search *search, node_id id)
{
	const struct document *document = search->document;
	return body_verdict(search->body, id) == VERDICT_KEPT ||
	       html_contains(document, id, search->text_start) ||
	       (search->headline &&
		html_contains(document, id, search->headline));
}

/* Whether the picture lies in a box that is about something else. */
static bool is_boxed(const struct search *search, node_id id)
{
	const role_set others = ROLE(PROFILE) | ROLE(AVATAR) | ROLE(AUTHOR) |
				ROLE(LOGO) | ROLE(ICON) | ROLE(RELATED) |
				ROLE(TEASER) | ROLE(ADVERT) | ROLE(SHARE) |
				ROLE(APPEAL) | ROLE(COMMENT) | ROLE(ASIDE) |
				ROLE(MENU) | ROLE(FOOTER);
	for (int level = 0;
	     level < 2 * CLIMB_LIMIT && id && !is_article_wide(search, id);
	     level++, id = html_parent(search->document, id))
		if (page_roles(search->page, id) & others)
			return true;
	return false;
}

/* A picture that a script has still to load may be hidden until then. */
static bool is_hidden(const struct search *search, node_id id, span reference)
{
	const struct document *document = search->document;
	if (!span_equal(span_trim(html_raw_attribute(document, id, "src")),
			reference))
		id = html_parent(document, id);
	if (!(page_element(search->page, id)->hiding & HIDING_UNSEEN))
		return false;
	node_id anchor = id;
	while (anchor && !is_article_wide(search, anchor))
		anchor = html_parent(document, anchor);
	return page_hides_apart(search->page, id, anchor);
}

/* The nearest element around the picture that holds text, or its <figure>. */
static node_id holder_of(const struct search *search, node_id image)
{
	const struct document *document = search->document;
	node_id holder = 0, id = image;
	for (int level = 0; id && level < CLIMB_LIMIT; level++) {
		id = html_parent(document, id);
		if (body_verdict(search->body, id) == VERDICT_NONE)
			continue;
		if (!holder || html_tag(document, id) == TAG_FIGURE)
			holder = id;
		if (html_tag(document, id) == TAG_FIGURE ||
		    is_article_wide(search, id))
			break;
	}
	return holder;
}

struct blocks {
	const struct block *first, *end;
};

/* The blocks in a holder that are close to the picture. */
static struct blocks blocks_in(const struct search *search, node_id holder)
{
	const struct block *all = search->body->blocks.items;
	size_t first = search->block, end = first;
	while (first && search->block - first < CAPTION_BLOCK_LIMIT &&
	       all[first - 1].first > holder)
		first--;
	while (end < search->body->blocks.count &&
	       end - search->block < CAPTION_BLOCK_LIMIT &&
	       all[end].first < html_end(search->document, holder))
		end++;
	return (struct blocks){all + first, all + end};
}

static bool is_caption(const struct search *search, const struct block *block,
		       node_id holder)
{
	const struct document *document = search->document;
	if (block->flags & BLOCK_CAPTION)
		return true;
	bool is_loose = !block->kept && !block->link_size &&
			!(block->flags & (BLOCK_HIDDEN | BLOCK_HEADLINE));
	bool is_frame =
		!is_article_wide(search, holder) &&
		html_end(document, holder) - holder < FRAME_NODE_LIMIT &&
		block->size >= SENTENCE_SIZE;
	if (is_loose && (html_tag(document, holder) == TAG_FIGURE || is_frame))
		return true;
	return page_role_around(search->page,
				html_parent(document, block->first), 3,
				ROLE(CAPTION)) >= holder;
}

/* Dropped text beside a picture may be its caption, or a teaser's words. */
static bool is_teaser(const struct search *search, node_id holder)
{
	if (!holder || is_article_wide(search, holder))
		return false;
	struct blocks blocks = blocks_in(search, holder);
	size_t size = 0, link_size = 0;
	for (const struct block *b = blocks.first; b < blocks.end; b++) {
		if (is_caption(search, b, holder))
			return false;
		size += b->size;
		link_size += b->link_size;
	}
	return html_tag(search->document, holder) != TAG_FIGURE &&
	       link_size > 15 && link_size * 3 > size;
}

static void add_block(struct text_writer *writer,
		      const struct document *document,
		      const struct block *block)
{
	for (node_id id = block->first; id < block->end; id++) {
		const struct node *node = html_node(document, id);
		if (html_is_unseen(node) || node->tag == TAG_BUTTON)
			id = node->end - 1;
		else if (node->tag == TAG_TEXT)
			text_add_leaf(writer, document, id);
		/* Only a style sheet may separate a credit from the sentence
		 * before. */
		else if (span_ends(buffer_span(writer->out), "."))
			writer->space_due = true;
	}
	writer->space_due = true;
}

/* Whether the text at `end` is far off, or belongs to a later picture. */
static bool is_cut_off(const struct document *document, node_id image,
		       node_id end)
{
	if (end - image > CAPTION_NODE_LIMIT)
		return true;
	for (node_id id = image + 1; id < end; id++) {
		if (html_tag(document, id) == TAG_NOSCRIPT)
			id = html_end(document, id) - 1;
		else if (html_tag(document, id) == TAG_IMG &&
			 is_sizable(picture_of(document, id)))
			return true;
	}
	return false;
}

static void find_caption(struct search *search, struct image *image,
			 node_id holder)
{
	if (!holder)
		return;
	struct document *document = search->document;
	struct blocks blocks = blocks_in(search, holder);
	const struct block *next = search->body->blocks.items + search->block;
	bool is_own = !is_article_wide(search, holder) ||
		      html_tag(document, holder) == TAG_FIGURE;
	if (next < blocks.end && is_cut_off(document, image->node, next->first))
		return;
	if (!is_own || next < blocks.end)
		blocks.first = next;
	struct buffer *text = &search->images->scratch;
	text->size = 0;
	struct text_writer writer = text_begin(text);
	for (const struct block *b = blocks.first; b < blocks.end; b++) {
		bool belongs = is_caption(search, b, holder);
		if (!belongs && !is_own)
			break;
		if (!belongs || b->flags & BLOCK_CONTROL ||
		    b->end - b->first > CAPTION_NODE_LIMIT ||
		    text->size + b->size > CAPTION_SIZE_LIMIT)
			continue;
		if (text->size && is_cut_off(document, b[-1].end - 1, b->first))
			break;
		size_t size = text->size;
		add_block(&writer, document, b);
		/* Pages repeat a caption for each width of screen. */
		if (span_find(span_head(buffer_span(text), size),
			      span_trim(span_skip(buffer_span(text), size))))
			text->size = size;
		image->caption_is_kept |= b->kept;
	}
	if (text->size)
		image->caption =
			arena_copy(&document->arena, buffer_span(text));
}

/* A <noscript> repeats the picture before it, and a stand-in may come first. */
static bool repeats_previous(const struct search *search, node_id id)
{
	const struct document *document = search->document;
	node_id previous = search->previous;
	if (!previous || id - previous > 8)
		return false;
	return html_tag(document, html_parent(document, id)) == TAG_NOSCRIPT ||
	       (html_tag(document, html_parent(document, previous)) ==
			TAG_NOSCRIPT &&
		id - previous <= 2);
}

/* After the name of a file, a query only asks for a size. */
static bool is_new(struct search *search, span url)
{
	span rest = url, path = span_cut(&rest, '?');
	if (span_ends(path, ".jpg") || span_ends(path, ".jpeg") ||
	    span_ends(path, ".png"))
		url = path;
	return !table_add(&search->images->seen, url)->value++;
}

static void move_to(struct search *search, node_id id)
{
	const struct body *body = search->body;
	while (search->block < body->blocks.count &&
	       body->blocks.items[search->block].first < id)
		search->block++;
}

static void take(struct search *search, struct image image, span reference)
{
	struct page *page = search->page;
	image.url = address_resolve(page, reference, ADDRESS_OF_FILE);
	search->previous = image.node;
	search->count++;
	if (!image.url.data || !is_new(search, image.url))
		return;
	bool is_img = html_tag(search->document, image.node) != TAG_DIV &&
		      html_tag(search->document, image.node) != TAG_SPAN;
	image.alt =
		image.node
			? page_clean_text(
				  page, html_raw_attribute(
						search->document, image.node,
						is_img ? "alt" : "aria-label"))
			: page_meta(page, "og:image:alt twitter:image:alt");
	vector_push(&search->images->list, image);
}

static void consider(struct search *search, node_id id)
{
	if (repeats_previous(search, id))
		return;
	struct picture picture = picture_of(search->document, id);
	if (!is_sizable(picture) || is_hidden(search, id, picture.reference) ||
	    page_emoji(search->page, id).size)
		return;
	search->images->scratch.size = 0;
	if (page_formula(search->page, id, &search->images->scratch))
		return;
	move_to(search, id);
	node_id holder = holder_of(search, id);
	struct image image = {.node = id};
	find_caption(search, &image, holder);
	if (image.caption.size < SENTENCE_SIZE &&
	    (picture_is_ornament(picture.reference) || leads_away(search, id) ||
	     (id < search->text_start && !picture.width &&
	      is_graphic(picture.reference))))
		return;
	if (!is_teaser(search, holder) && !is_boxed(search, id))
		take(search, image, picture.reference);
}

static bool is_picture(const struct document *document, node_id id)
{
	enum tag tag = html_tag(document, id);
	/* Most backgrounds are ornaments, but not one that stands as a figure.
	 */
	if ((tag == TAG_DIV || tag == TAG_SPAN) &&
	    html_end(document, id) - id <= 2 &&
	    picture_background(document, id).data)
		return span_is(html_raw_attribute(document, id, "role"),
			       "img") ||
		       (html_ancestor(document, id, TAG_FIGURE) &&
			!html_find(document,
				   html_ancestor(document, id, TAG_FIGURE),
				   TAG_IMG));
	return tag == TAG_IMG ||
	       (tag == TAG_OTHER &&
		span_is_nocase(html_name(document, id), "amp-img"));
}

static void consider_between(struct search *search, node_id first, node_id end)
{
	for (node_id id = first; id < end && search->count < IMAGE_LIMIT; id++)
		if (is_picture(search->document, id))
			consider(search, id);
}

/* The lead picture may stand above the headline, after the last other text. */
static node_id start_of(const struct search *search)
{
	const struct body *body = search->body;
	node_id start = search->text_start;
	if (search->headline && search->headline < start)
		start = search->headline;
	size_t index = 0;
	while (index < body->blocks.count &&
	       body->blocks.items[index].end <= start)
		index++;
	for (size_t passed = 0; index; index--) {
		const struct block *block = &body->blocks.items[index - 1];
		if (!(block->flags & BLOCK_CAPTION) &&
		    (++passed > 3 || block->size > 100))
			return block->end;
	}
	return search->document->body;
}

/* Pictures may follow the last words, up to the next text of another kind. */
static node_id end_of(const struct search *search)
{
	const struct body *body = search->body;
	node_id root = body->root;
	if (html_tag(search->document, root) == TAG_P)
		root = html_parent(search->document, root);
	node_id end = html_end(search->document, root);
	vector_each(block, &body->blocks)
		if (block->first >= search->text_end &&
		    !(block->flags & (BLOCK_CAPTION | BLOCK_CONTROL)))
			return MINIMUM(end, block->first);
	return end;
}

/* The first <img> before the end of the text that shows the file, or 0. */
static node_id find_showing(const struct search *search, span reference)
{
	const struct document *document = search->document;
	span stem = stem_of(span_head(reference, 2048));
	node_id end =
		search->text_end ? search->text_end : html_end(document, 0);
	for (node_id id = document->body; stem.data && id < end; id++) {
		if (html_tag(document, id) != TAG_IMG)
			continue;
		struct picture picture = picture_of(document, id);
		if (span_find(picture.reference, stem) && !is_small(picture))
			return id;
	}
	return 0;
}

/* The picture that the page offers for sharing is its lead, wherever it is. */
static void add_declared(struct search *search, bool may_be_shown)
{
	struct page *page = search->page;
	span reference = page_shared_picture(page);
	if (!reference.data || is_graphic(reference))
		return;
	node_id shown = may_be_shown ? find_showing(search, reference) : 0;
	struct image image = {.node = shown};
	if (shown) {
		search->block = 0;
		move_to(search, shown);
		find_caption(search, &image, holder_of(search, shown));
		reference = picture_of(search->document, shown).reference;
	}
	take(search, image, reference);
}

void images_find(struct images *images, struct page *page,
		 const struct body *body, node_id headline,
		 const node_list *roots)
{
	struct search search = {images, page, &page->document, body, headline};
	images->list.count = 0;
	table_clear(&images->seen);
	vector_each(block, &body->blocks) {
		if (!block->kept)
			continue;
		if (!search.text_start)
			search.text_start = block->first;
		search.text_end = block->end;
	}
	node_id done = 0;
	vector_each(root, roots) {
		node_id end = html_end(search.document, *root);
		consider_between(&search, MAXIMUM(*root, done), end);
		done = MAXIMUM(done, end);
	}
	if (!roots->count && search.text_start)
		consider_between(&search, start_of(&search), end_of(&search));
	if (!images->list.count)
		add_declared(&search, !roots->count);
}

void images_free(struct images *images)
{
	vector_free(&images->list);
	table_free(&images->seen);
	buffer_free(&images->scratch);
}
