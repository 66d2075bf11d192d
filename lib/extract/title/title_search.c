#include "extract/title/title_search.h"

#include "core/utf8.h"
#include "page/elements.h"
#include "page/items/topic.h"
#include "page/meta_tags.h"
#include "page/texts.h"
#include "text/words/fold.h"
#include "web/html/text.h"
#include "web/url/url.h"

/* Elements whose text is read; real pages need a tenth of this. */
#define READ_LIMIT 200
#define H1_LIMIT 12
#define H2_LIMIT 4
#define NAMED_LIMIT 8
#define NAMED_NODE_LIMIT 8
#define NAMED_PROSE_SIZE (4 * PAGE_PROSE_SIZE)
#define HEADING_NODE_LIMIT 48
#define PROSE_REACH 160

static struct document *document_of(const struct title_search *search)
{
	return &search->page->document;
}

/* Valid until the next call. */
static span key_of(struct title_search *search, span text)
{
	struct buffer *key = &search->key;
	key->size = 0;
	fold_add(key, text);
	size_t size = 0;
	for (size_t i = 0; i < key->size; i++) {
		key->data[size] = key->data[i];
		size += key->data[i] != ' ';
	}
	key->size = size;
	return buffer_span(key);
}

static span keep(struct title_search *search, span text)
{
	return arena_copy(&document_of(search)->arena, text);
}

/* Returns NULL if the text is no candidate, and cannot become one. */
static struct title_candidate *candidate_of(struct title_search *search,
					    span text, bool may_add)
{
	if (!text.data)
		return NULL;
	/* Most pages say the same several times, and folding is slow. */
	for (size_t i = 0; i < search->count; i++)
		if (span_equal(search->candidates[i].text, text))
			return &search->candidates[i];
	span key = key_of(search, text);
	if (!key.size)
		return NULL;
	for (size_t i = 0; i < search->count; i++)
		if (span_equal(search->candidates[i].key, key))
			return &search->candidates[i];
	if (!may_add || search->count == COUNT_OF(search->candidates))
		return NULL;
	struct title_candidate *candidate =
		&search->candidates[search->count++];
	*candidate = (struct title_candidate){.text = keep(search, text),
					      .key = keep(search, key)};
	return candidate;
}

static void add_run(struct title_search *search, enum title_source source,
		    const struct title_part *parts, size_t count, size_t first,
		    size_t last)
{
	struct title_candidate *candidate =
		candidate_of(search,
			     span_between(parts[first].text.data,
					  span_end(parts[last].text)),
			     true);
	if (!candidate)
		return;
	bool ends = last == count - 1;
	enum title_place place =
		first  ? ends ? TITLE_PLACE_END : TITLE_PLACE_MIDDLE
		: ends ? TITLE_PLACE_WHOLE
		       : TITLE_PLACE_START;
	candidate->places[source] = MAXIMUM(candidate->places[source], place);
	candidate->part_count = last - first + 1;
	for (size_t i = first + 1; i <= last; i++)
		candidate->inner_connector =
			MAXIMUM(candidate->inner_connector, parts[i].before);
	enum connector left = first ? parts[first].before : CONNECTOR_BAR;
	enum connector right = ends ? CONNECTOR_BAR : parts[last + 1].before;
	candidate->outer_connector =
		MAXIMUM(candidate->outer_connector, MINIMUM(left, right));
	if (place == TITLE_PLACE_WHOLE)
		search->declared[source] = candidate;
}

/* Every run of neighbouring parts may be the title. */
static void add_declared(struct title_search *search, enum title_source source,
			 span title)
{
	search->declared[source] = NULL;
	if (!title.size)
		return;
	struct title_part parts[TITLE_PART_LIMIT];
	size_t count = title_split(utf8_head(title, TITLE_SIZE_LIMIT), parts);
	for (size_t first = 0; first < count; first++)
		for (size_t last = first; last < count; last++)
			add_run(search, source, parts, count, first, last);
}

/* Microdata marks what is shown, which is weighed as such. */
static span linked_text(struct page *page, const char *name)
{
	const struct item_value *value = page_topic_value(page, name);
	return value && !value->node ? item_text(page, value) : NO_SPAN;
}

static span linked_title(struct page *page)
{
	span title = linked_text(page, "headline");
	return title.data ? title : linked_text(page, "name");
}

span title_site_of(span declared)
{
	return span_find(declared, span_of("://")) ||
			       declared.size > TITLE_SIZE_LIMIT
		       ? NO_SPAN
		       : declared;
}

static span declared_site(struct page *page)
{
	span site = title_site_of(page_meta(page, "og:site_name"));
	if (!site.data)
		site = title_site_of(linked_text(page, "publisher"));
	if (!site.data)
		site = title_site_of(item_text(
			page, item_get(page_topic(page)->web_site, "name")));
	if (!site.data)
		site = title_site_of(page_meta(
			page,
			"application-name sitename apple-mobile-web-app-title"));
	return site;
}

/* A blog's first feed bears its name. */
static span feed_title(struct page *page)
{
	struct document *document = &page->document;
	vector_each(id, &page->declarations)
		if (html_tag(document, *id) == TAG_LINK &&
		    span_ends(html_raw_attribute(document, *id, "type"),
			      "+xml"))
			return span_head(html_attribute(document, *id, "title"),
					 200);
	return NO_SPAN;
}

static void read_address(struct title_search *search)
{
	const struct page *page = search->page;
	span address = page->canonical.data ? page->canonical : page->url;
	struct url url;
	search->host_key = search->path_key = NO_SPAN;
	if (!url_parse(&url, &search->text, span_head(address, 2048), NULL))
		return;
	search->host_key = keep(search, key_of(search, url.host));
	span path = keep(search, url.path);
	search->text.size = 0;
	url_add_decoded(&search->text, path);
	search->path_key =
		keep(search, key_of(search, buffer_span(&search->text)));
}

node_id title_link_of(const struct document *document, node_id id)
{
	node_id end = MINIMUM(html_end(document, id), id + 5);
	for (node_id inner = id; inner < end; inner++)
		if (html_tag(document, inner) == TAG_A)
			return inner;
	for (int level = 0; level < 3 && id; level++) {
		id = html_parent(document, id);
		if (html_tag(document, id) == TAG_A)
			return id;
	}
	return 0;
}

static bool leads_home(const struct document *document, node_id link)
{
	span href = span_trim(
		span_head(html_raw_attribute(document, link, "href"), 256));
	const char *host = span_find(span_head(href, 8), span_of("//"));
	if (host) {
		href = span_between(host + 2, span_end(href));
		span_cut(&href, '/');
		return !href.size;
	}
	return span_is(href, "/") ||
	       span_has_word(
		       span_head(html_raw_attribute(document, link, "rel"), 64),
		       span_of("home"));
}

uint8_t title_rank_of(struct page *page, node_id id)
{
	const struct document *document = &page->document;
	enum tag tag = html_tag(document, id);
	if (tag_has(tag, TRAIT_HEADING))
		return TITLE_H1_RANK - (tag - TAG_H1);
	if (page_role_around(page, id, 2, ROLE(TITLE)))
		return 3;
	return title_link_of(document, id) ? 1 : 2;
}

static uint32_t prose_before(struct page *page, node_id id)
{
	return page_text_from(page, id)->prose_before;
}

static uint32_t prose_after(struct page *page, node_id id)
{
	node_id start = html_end(&page->document, id);
	return prose_before(page, start + PROSE_REACH) -
	       prose_before(page, start);
}

/* Buttons, icons, hidden notes and the readings of words are no title. */
static bool is_left_out(struct page *page, node_id id)
{
	if (html_tag(&page->document, id) == TAG_TEXT)
		return false;
	const struct element *element = page_element(page, id);
	return html_tag(&page->document, id) == TAG_BUTTON ||
	       element_hides(element) & (HIDING_UNSEEN | HIDING_FOLDED) ||
	       (element->own_hiding & HIDING_FROM_SPEECH &&
		element->roles & ROLE(ICON));
}

static void add_heading_text(struct text_writer *writer, struct page *page,
			     node_id id)
{
	const struct document *document = &page->document;
	const struct node *node = html_node(document, id);
	bool is_block = tag_has(node->tag, TRAIT_BLOCK);
	if (node->tag == TAG_TEXT && node->size <= 8 * TITLE_SIZE_LIMIT)
		text_add_leaf(writer, document, id);
	writer->space_due |= is_block;
	html_each_child(child, document, id)
		if (!is_left_out(page, child))
			add_heading_text(writer, page, child);
	writer->space_due |= is_block;
}

span title_text_of(struct title_search *search, node_id id)
{
	const struct document *document = document_of(search);
	search->text.size = 0;
	if (html_end(document, id) - id > HEADING_NODE_LIMIT)
		return NO_SPAN;
	struct text_writer writer = text_begin(&search->text);
	add_heading_text(&writer, search->page, id);
	span text = buffer_span(&search->text);
	/* Manuals end a heading with a link to it. */
	if (span_ends(text, "¶") || span_ends(text, " #"))
		text = span_trim(span_head(text, text.size - 2));
	return text.size > TITLE_SIZE_LIMIT ? NO_SPAN : text;
}

struct walk {
	struct title_search *search;
	unsigned reads, h2_count;
	uint64_t openings[8]; /* a set: how the declared candidates start */
};

/* Notes that `node` shows the text of `source`, which is or lies in it. */
static void add_shown(struct walk *walk, node_id node, node_id source,
		      bool may_add)
{
	struct title_search *search = walk->search;
	const struct document *document = document_of(search);
	if (++walk->reads > READ_LIMIT)
		return;
	struct title_candidate *candidate =
		candidate_of(search, title_text_of(search, source), may_add);
	if (!candidate || candidate->node == node)
		return;
	node_id link = title_link_of(document, node);
	candidate->links_home |= link && leads_home(document, link);
	candidate->showings++;
	uint8_t rank = title_rank_of(search->page, node);
	if (rank < candidate->rank)
		return;
	uint32_t after = prose_after(search->page, node);
	bool is_gone = page_element(search->page, source)->hiding & HIDING_GONE;
	if (rank == candidate->rank &&
	    (is_gone == candidate->is_gone ? after <= candidate->prose_after
					   : is_gone))
		return;
	candidate->is_gone = is_gone;
	candidate->node = node;
	candidate->rank = rank;
	candidate->piece = source != node ? source : 0;
	candidate->prose_before = prose_before(search->page, node);
	candidate->prose_after = after;
}

/* A heading may hold a kicker or a subtitle beside the title. */
static void add_heading(struct walk *walk, node_id id)
{
	const struct document *document = document_of(walk->search);
	add_shown(walk, id, id, true);
	if (html_end(document, id) - id > HEADING_NODE_LIMIT)
		return;
	html_each_descendant(piece, document, id) {
		const struct node *node = html_node(document, piece);
		bool is_alone = !node->previous && !html_next(document, piece);
		if (is_left_out(walk->search->page, piece))
			piece = node->end - 1;
		else if (!is_alone && !(node->flags & NODE_BLANK) &&
			 (node->tag == TAG_TEXT || node->end > piece + 1))
			add_shown(walk, id, piece, true);
	}
}

/* Nine bits that stand for a text's first bytes, whatever their case. */
static unsigned opening_of(span text)
{
	uint32_t bytes = 0;
	memcpy(&bytes, text.data, sizeof bytes);
	return (bytes | 0x20202020) * 2654435761U >> 23;
}

static void note_openings(struct walk *walk)
{
	for (size_t i = 0; i < walk->search->count; i++) {
		span text = walk->search->candidates[i].text;
		if (text.size < 4)
			continue;
		unsigned opening = opening_of(text);
		walk->openings[opening / 64] |= 1ULL << opening % 64;
	}
}

/* A text that starts like a declared title may be one, in any element. */
static void visit_text(struct walk *walk, const struct page_text *shown)
{
	const struct document *document = document_of(walk->search);
	span text = page_text_source(walk->search->page, shown);
	if (text.size < 4 || text.size > TITLE_SIZE_LIMIT)
		return;
	unsigned opening = opening_of(text);
	if (!(walk->openings[opening / 64] >> opening % 64 & 1))
		return;
	node_id element = html_parent(document, shown->node), outer = element;
	for (int level = 0;
	     level < 3 && !tag_has(html_tag(document, outer), TRAIT_BLOCK);
	     level++)
		outer = html_parent(document, outer);
	enum tag tag = html_tag(document, outer);
	if (tag_has(tag, TRAIT_HEADING))
		add_shown(walk, outer, outer, text.size > 12);
	else if (tag != TAG_OPTION && tag != TAG_TITLE)
		add_shown(walk, element, element, false);
}

bool title_is_site(const struct title_search *search,
		   const struct title_candidate *candidate)
{
	return candidate->links_home ||
	       span_equal(candidate->key, search->site_key) ||
	       span_find(search->host_key, candidate->key);
}

static bool has_declared_headline(const struct title_search *search)
{
	for (size_t i = 0; i < search->count; i++) {
		const struct title_candidate *c = &search->candidates[i];
		if (c->rank > 3 && c->part_count && c->key.size > 12 &&
		    !title_is_site(search, c))
			return true;
	}
	return false;
}

static bool is_named(struct page *page, node_id id)
{
	const struct node *node = html_node(&page->document, id);
	return node->tag == TAG_H2 || node->tag == TAG_H3 ||
	       (node->tag != TAG_H1 && node->attribute_count &&
		page_roles(page, id) & ROLE(TITLE));
}

/* Looks for small elements that are called a title, and have prose after them.
 */
static void add_named(struct walk *walk)
{
	struct page *page = walk->search->page;
	const struct document *document = &page->document;
	const struct page_text *text = page_texts(page)->items;
	const struct page_text *end = text + page_texts(page)->count,
			       *far = text;
	unsigned count = 0;
	for (node_id id = document->body + 1;
	     text < end && text->prose_before <= walk->search->prose_size / 2;
	     id = text++->node + 1) {
		while (far < end &&
		       far->node < text->node + NAMED_NODE_LIMIT + PROSE_REACH)
			far++;
		if (far->prose_before - text->prose_before < NAMED_PROSE_SIZE)
			continue;
		for (; id < text->node; id++) {
			if (!html_contains(document, id, text->node) ||
			    html_end(document, id) - id > NAMED_NODE_LIMIT ||
			    !is_named(page, id) ||
			    prose_after(page, id) < NAMED_PROSE_SIZE)
				continue;
			add_shown(walk, id, id, true);
			if (++count == NAMED_LIMIT)
				return;
		}
	}
}

static void visit_heading(struct walk *walk, node_id id)
{
	if (html_tag(document_of(walk->search), id) == TAG_H1
		    ? walk->search->h1_count++ < H1_LIMIT
		    : walk->h2_count++ < H2_LIMIT)
		add_heading(walk, id);
}

static void add_elements(struct title_search *search)
{
	const page_text_list *texts = page_texts(search->page);
	const node_list *headings = page_top_headings(search->page);
	struct walk walk = {.search = search};
	size_t next = 0;
	note_openings(&walk);
	search->h1_count = 0;
	search->prose_size = page_prose_size(search->page);
	vector_each(text, texts) {
		for (; next < headings->count &&
		       headings->items[next] < text->node;
		     next++)
			visit_heading(&walk, headings->items[next]);
		/* Leave some reads for the headings to come. */
		if (walk.reads < READ_LIMIT / 2)
			visit_text(&walk, text);
	}
	if (!has_declared_headline(search))
		add_named(&walk);
}

static bool is_only_in_title_tag(const struct title_candidate *candidate)
{
	for (size_t i = 0; i < TITLE_IN_TITLE_TAG; i++)
		if (candidate->places[i])
			return false;
	return !candidate->node;
}

/* The longest part of <title>, if nothing else on the page speaks for any. */
static const struct title_candidate *
sole_part(const struct title_search *search)
{
	const struct title_candidate *whole =
		search->declared[TITLE_IN_TITLE_TAG];
	const struct title_candidate *longest = NULL;
	if (!whole)
		return NULL;
	enum connector cut = whole->inner_connector >= CONNECTOR_DASH
				     ? CONNECTOR_DASH
				     : CONNECTOR_TIGHT;
	for (size_t i = 0; i < search->count; i++) {
		const struct title_candidate *c = &search->candidates[i];
		if (title_is_site(search, c))
			continue;
		if (c->part_count ? !is_only_in_title_tag(c)
				  : c->rank == TITLE_H1_RANK)
			return NULL;
		if (c->part_count && c->inner_connector < cut &&
		    c->outer_connector >= cut &&
		    (!longest || c->text.size > longest->text.size))
			longest = c;
	}
	return longest;
}

static bool shows_h1(const struct title_search *search)
{
	for (size_t i = 0; i < search->count; i++) {
		const struct title_candidate *c = &search->candidates[i];
		if (c->rank == TITLE_H1_RANK && !c->is_gone &&
		    !title_is_site(search, c))
			return true;
	}
	return false;
}

static void rule_out(struct title_search *search)
{
	const struct title_candidate *sole = sole_part(search);
	for (size_t i = 0; i < search->count; i++) {
		struct title_candidate *c = &search->candidates[i];
		c->is_ruled_out = c->part_count
					  ? sole && c != sole
					  : c->is_gone && shows_h1(search);
	}
}

void title_search_gather(struct title_search *search, struct page *page)
{
	search->page = page;
	search->count = 0;
	search->site = declared_site(page);
	search->site_key = keep(search, key_of(search, search->site));
	read_address(search);
	search->feed_key = keep(search, key_of(search, feed_title(page)));
	search->description_key = keep(
		search,
		key_of(search,
		       span_head(page_meta(page, "og:description description"),
				 200)));
	add_declared(search, TITLE_IN_LINKED_DATA, linked_title(page));
	add_declared(search, TITLE_IN_OPEN_GRAPH, page_meta(page, "og:title"));
	add_declared(search, TITLE_IN_OTHER_META,
		     page_meta(page,
			       "twitter:title citation_title articletitle "
			       "dc.title dcterms.title title headline"));
	add_declared(search, TITLE_IN_TITLE_TAG, page_title_tag(page));
	add_elements(search);
	rule_out(search);
}
