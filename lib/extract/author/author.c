#include "extract/author/author.h"

#include "extract/author/byline.h"
#include "page/elements.h"
#include "page/items/topic.h"
#include "page/meta_tags.h"
#include "web/html/text.h"

#define AUTHOR_LIMIT 30
#define BYLINE_SIZE_LIMIT 200
/* In nodes: how far from the headline or the text a byline is looked for. */
#define REACH_BEFORE 60
#define REACH_AFTER 400

struct search {
	struct authors *authors;
	struct page *page;
	struct document *document;
	const struct body *body;
	const struct title *title;
	bool wants_hidden; /* once no byline is found in sight */
	span own_name;     /* the site's, if it was given as the author */
};

/* The names in such a box are not the article's authors. */
#define OTHERS_ROLES                                                           \
	(ROLE(COMMENT) | ROLE(RELATED) | ROLE(CAPTION) | ROLE(AVATAR) |        \
	 ROLE(TEASER) | ROLE(QUOTE) | ROLE(WIDGET) | ROLE(REVIEW))

static bool is_listed(span names, span name)
{
	while (names.data)
		if (span_equal_nocase(span_trim(span_cut(&names, ',')), name))
			return true;
	return false;
}

/* Many sites sign every page, and name the writer only in the byline. */
static bool names_site(const struct search *search, span name)
{
	return span_equal_nocase(name,
				 span_head(search->title->site, name.size)) ||
	       (span_find_byte(name, '.') && !span_find_byte(name, ' ') &&
		span_find(span_head(search->page->base, 64),
			  span_skip(name, name.size - MINIMUM(name.size, 4))));
}

static void add_one(struct search *search, span name)
{
	if (name.size && !search->authors->names.size &&
	    names_site(search, name)) {
		if (!search->own_name.data)
			search->own_name =
				arena_copy(&search->document->arena, name);
		return;
	}
	struct buffer *names = &search->authors->names;
	if (!name.size || is_listed(buffer_span(names), name) ||
	    span_equal(buffer_span(names), name))
		return;
	if (names->size)
		buffer_add_string(names, ", ");
	buffer_add(names, name);
}

static void add_name(struct search *search, span name)
{
	span last = names_site(search, name) ? NO_SPAN : byline_cut_last(&name);
	add_one(search, name);
	add_one(search, last);
}

static span join_name(struct search *search, span given, span family)
{
	struct buffer *name = &search->authors->scratch;
	name->size = 0;
	buffer_printf(name, "%.*s %.*s", SPAN_FORMAT(given),
		      SPAN_FORMAT(family));
	return span_trim(buffer_span(name));
}

static span name_in_parts(struct search *search, const struct item *person)
{
	span given = item_text(search->page, item_get(person, "givenName"));
	span family = item_text(search->page, item_get(person, "familyName"));
	return join_name(search, given, family);
}

static span declared_name(struct search *search, const struct item_value *value)
{
	struct page *page = search->page;
	const struct item *person = item_of(page, value);
	span name = item_text(page, person ? item_get(person, "name") : value);
	if (!name.size && person)
		name = name_in_parts(search, person);
	return span_starts(name, "#") ? NO_SPAN : byline_name(name);
}

static void add_values(struct search *search, const struct item_value *value)
{
	for (int i = 0; value && i < AUTHOR_LIMIT; i++) {
		if (!value->node || !page_role_around(search->page, value->node,
						      3, OTHERS_ROLES))
			add_name(search, declared_name(search, value));
		value = item_next_value(value);
	}
}

static void add_linked(struct search *search)
{
	const struct item_value *value =
		page_topic_value(search->page, "author");
	if (!value)
		value = page_topic_value(search->page, "creator");
	/* Microdata often marks a whole byline, which is better read as shown.
	 */
	if (value && !value->node)
		add_values(search, value);
}

/* Scholarly pages put the family name first. */
static span tagged_name(struct search *search, const struct meta_tag *tag)
{
	span name = byline_name(page_clean_text(search->page, tag->content));
	span given = name, family = span_cut(&given, ',');
	if (!span_starts_nocase(tag->name, "citation") || !given.size ||
	    span_find_byte(given, ','))
		return name;
	return join_name(search, span_trim(given), family);
}

/* Takes all the tags of the best name that gives any author. */
static void add_tagged(struct search *search)
{
	static const char *const names[] = {
		"citation_author",   "author",
		"article:author",    "parsely-author",
		"sailthru.author",   "dc.creator",
		"dcterms.creator",   "byl",
		"og:article:author", "cxenseparse:author"};
	struct page *page = search->page;
	const meta_tag_list *tags = page_meta_tags(page);
	for (size_t i = 0; i < COUNT_OF(names) && !search->authors->names.size;
	     i++) {
		int count = 0;
		vector_each(tag, tags)
			if (span_is_nocase(tag->name, names[i]) &&
			    count++ < AUTHOR_LIMIT)
				add_name(search, tagged_name(search, tag));
	}
	if (!search->authors->names.size &&
	    byline_after_label(page_meta(page, "twitter:label1")).data)
		add_name(search, byline_name(page_meta(page, "twitter:data1")));
}

/* Themes also name an author in a <meta> alone, with no item around it. */
static void add_stray(struct search *search)
{
	const struct document *document = search->document;
	vector_each(tag, page_meta_tags(search->page))
		if (!search->authors->names.size &&
		    span_is(tag->name, "name") &&
		    span_has_word(
			    span_head(html_raw_attribute(
					      document,
					      html_parent(document, tag->node),
					      "itemprop"),
				      BYLINE_SIZE_LIMIT),
			    span_of("author")) &&
		    !page_role_around(search->page, tag->node, 6, OTHERS_ROLES))
			add_name(search, tagged_name(search, tag));
}

/* Each element's text is parted from the next. Empty if it is too long. */
static span line_of(struct search *search, node_id first, node_id end)
{
	const struct document *document = search->document;
	struct buffer *text = &search->authors->scratch;
	text->size = 0;
	struct text_writer writer = text_begin(text);
	for (node_id id = first; id < MINIMUM(end, first + 80); id++) {
		const struct node *node = html_node(document, id);
		writer.parted |= node->tag != TAG_TEXT || node->previous;
		if (node->tag == TAG_BUTTON || node->tag == TAG_SVG ||
		    (node->tag != TAG_TEXT && id != first &&
		     page_element(search->page, id)->own_hiding &
			     (HIDING_GONE | HIDING_GLOSS)))
			id = node->end - 1;
		else if (node->tag == TAG_TIME && text->size)
			text_add_plain(&writer, span_of(" | "));
		else if (node->tag == TAG_TEXT && node->size < 2000)
			text_add_leaf(&writer, document, id);
		if (text->size > BYLINE_SIZE_LIMIT)
			return NO_SPAN;
	}
	return buffer_span(text);
}

static span name_in(struct search *search, node_id id)
{
	span text = line_of(search, id, html_end(search->document, id));
	span labelled = byline_after_label(text);
	span name = byline_name(labelled.data ? labelled : text);
	/* A user's name is one word, in any case. */
	return span_find_byte(name, ' ') ? byline_proper_name(name) : name;
}

static span link_of(const struct document *document, node_id id)
{
	return html_tag(document, id) == TAG_A
		       ? html_raw_attribute(document, id, "href")
		       : NO_SPAN;
}

static bool is_name_element(const struct search *search, node_id id)
{
	role_set roles = page_roles(search->page, id);
	return roles & ROLE(NAME) ||
	       (html_tag(search->document, id) == TAG_A &&
		roles & ROLE(AUTHOR)) ||
	       roles_of_url(link_of(search->document, id)) & URL_ROLE(AUTHOR);
}

/* Reads an element that is named as a byline, by its names if it marks them. */
static void add_marked(struct search *search, node_id byline)
{
	const struct document *document = search->document;
	node_id end = MINIMUM(html_end(document, byline), byline + 200);
	for (node_id id = byline + 1; id < end; id++) {
		if (!html_is_element(document, id) ||
		    !is_name_element(search, id))
			continue;
		size_t size = search->authors->names.size;
		add_name(search, name_in(search, id));
		if (search->authors->names.size > size)
			id = html_end(document, id) - 1;
	}
	if (!search->authors->names.size)
		add_name(search, name_in(search, byline));
}

static bool is_byline(const struct search *search, node_id id)
{
	const struct document *document = search->document;
	const struct node *node = html_node(document, id);
	if (!node->attribute_count || node->end - id > 150 ||
	    body_verdict(search->body, id) == VERDICT_NONE ||
	    html_contains(document, id, search->title->headline))
		return false;
	bool is_marked = page_roles(search->page, id) & ROLE(AUTHOR) ||
			 span_find(span_head(link_of(document, id), 512),
				   span_of("/author/"));
	return is_marked &&
	       !page_role_around(search->page, id, 2, ROLE(FIGURE)) &&
	       !page_role_around(search->page, id, 3, OTHERS_ROLES) &&
	       page_hides_apart(search->page, id, search->title->headline) ==
		       search->wants_hidden;
}

static void add_marked_between(struct search *search, node_id first,
			       node_id end)
{
	const struct document *document = search->document;
	end = MINIMUM(end, html_end(document, 0));
	for (node_id id = first; id < end && !search->authors->names.size;
	     id++) {
		if (!is_byline(search, id))
			continue;
		add_marked(search, id);
		/* Several authors may each have an element of their own. */
		span class = html_raw_attribute(document, id, "class");
		node_id next = id;
		for (int i = 0;
		     i < AUTHOR_LIMIT && search->authors->names.size &&
		     (next = html_next_element(document, next));
		     i++)
			if (html_tag(document, next) ==
				    html_tag(document, id) &&
			    span_equal(
				    html_raw_attribute(document, next, "class"),
				    class) &&
			    is_byline(search, next))
				add_name(search, name_in(search, next));
	}
}

static void add_labelled_between(struct search *search, node_id first,
				 node_id end)
{
	vector_each(block, &search->body->blocks) {
		if (block->first >= end || search->authors->names.size)
			return;
		if (block->first < first || block->size > BYLINE_SIZE_LIMIT ||
		    block->flags &
			    (BLOCK_CAPTION | BLOCK_HEADLINE | BLOCK_HIDDEN))
			continue;
		span name = byline_after_label(
			line_of(search, block->first, block->end));
		/* A label may stand on a line of its own. */
		if (name.data && !name.size &&
		    block < vector_last(&search->body->blocks))
			name = line_of(search, block[1].first, block[1].end);
		add_name(search, byline_proper_name(name));
	}
}

/* Chinese reports are signed in brackets, at the start of the first sentence.
 */
static void add_dateline(struct search *search, node_id first, node_id end)
{
	const struct document *document = search->document;
	end = MINIMUM(end, html_end(document, 0));
	for (node_id id = first; id < end && !search->authors->names.size;
	     id++) {
		const struct node *node = html_node(document, id);
		if (node->tag != TAG_TEXT ||
		    node->flags & (NODE_BLANK | NODE_RAW))
			continue;
		span opening = span_head(html_raw_text(document, id),
					 BYLINE_SIZE_LIMIT);
		add_name(search,
			 byline_proper_name(page_clean_text(
				 search->page, byline_in_dateline(opening))));
	}
}

/* A byline lies around the headline, or else where the text starts or ends. */
static void add_shown(struct search *search)
{
	node_id start = 0, opening_end = 0, last = 0;
	vector_each(block, &search->body->blocks) {
		if (!block->kept)
			continue;
		start = start ? start : block->first;
		if (!opening_end && block->size > BYLINE_SIZE_LIMIT)
			opening_end = block->end;
		last = block->first;
	}
	node_id top = search->title->headline ? search->title->headline : start;
	if (!top)
		return;
	node_id before = top - MINIMUM(top, REACH_BEFORE);
	node_id end =
		MINIMUM(MAXIMUM(opening_end, top + 100), top + REACH_AFTER);
	add_marked_between(search, top, end);
	add_labelled_between(search, top, end);
	add_dateline(search, top, end);
	add_marked_between(search, before, top);
	add_labelled_between(search, top - MINIMUM(top, 20), top);
	if (last) {
		add_marked_between(search, last, last + 120);
		add_labelled_between(search, last, last + 40);
	}
	search->wants_hidden = true;
	add_marked_between(search, before, end);
}

span authors_find(struct authors *authors, struct page *page,
		  const struct title *title, const struct body *body)
{
	struct search search = {authors, page, &page->document, body, title};
	authors->names.size = 0;
	add_linked(&search);
	add_tagged(&search);
	if (!authors->names.size)
		add_shown(&search);
	if (!authors->names.size)
		add_values(&search,
			   item_get(page_marked_topic(page), "author"));
	add_stray(&search);
	return authors->names.size ? buffer_span(&authors->names)
				   : search.own_name;
}

void authors_free(struct authors *authors)
{
	buffer_free(&authors->names);
	buffer_free(&authors->scratch);
}
