/* Which of the places that name an author to believe. */
#include "extract/author/author.h"

#include "core/utf8.h"
#include "extract/author/author_search.h"
#include "extract/author/byline.h"
#include "extract/author/chinese_byline.h"
#include "page/items/topic.h"
#include "page/meta_tags.h"
#include "page/texts.h"
#include "text/words/words.h"

/* In nodes: how far from the headline or the text a byline is looked for. */
#define REACH_BEFORE 60
#define REACH_AFTER 400
#define REACH_IN_PART 600

/* Where the article's text lies. All are 0 if it has none. */
struct extent {
	node_id start, opening_end; /* that of its first long paragraph */
	node_id last, end;          /* of its last block */
};

static span join_name(struct author_search *search, span given, span family)
{
	struct buffer *name = &search->authors->scratch;
	name->size = 0;
	if (chinese_is_in(family))
		buffer_printf(name, "%.*s%.*s", SPAN_FORMAT(family),
			      SPAN_FORMAT(given));
	else
		buffer_printf(name, "%.*s %.*s", SPAN_FORMAT(given),
			      SPAN_FORMAT(family));
	return span_trim(buffer_span(name));
}

static span name_in_parts(struct author_search *search,
			  const struct item *person)
{
	span given = item_text(search->page, item_get(person, "givenName"));
	span family = item_text(search->page, item_get(person, "familyName"));
	return join_name(search, given, family);
}

static span declared_name(struct author_search *search,
			  const struct item_value *value)
{
	struct page *page = search->page;
	const struct item *person = item_of(page, value);
	span name = item_text(page, person ? item_get(person, "name") : value);
	if (!name.size && person)
		name = name_in_parts(search, person);
	return span_starts(name, "#") ? NO_SPAN : byline_name(name);
}

static void add_values(struct author_search *search,
		       const struct item_value *value)
{
	for (int i = 0; value && i < AUTHOR_LIMIT; i++) {
		if (!value->node ||
		    !author_search_is_foreign(search, value->node))
			author_search_add(search, declared_name(search, value));
		value = item_next_value(value);
	}
}

static void add_linked(struct author_search *search)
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

static void add_marked_up(struct author_search *search)
{
	add_values(search, item_get(page_marked_topic(search->page), "author"));
}

/* Scholarly pages put the family name first. */
static span tagged_name(struct author_search *search,
			const struct meta_tag *tag)
{
	span name = byline_name(page_clean_text(search->page, tag->content));
	span given = name, family = span_cut(&given, ',');
	if (!span_starts_nocase(tag->name, "citation") || !given.size ||
	    span_find_byte(given, ','))
		return name;
	return join_name(search, span_trim(given), family);
}

/* Takes all the tags of the best name that gives any author. */
static void add_tagged(struct author_search *search)
{
	static const char *const names[] = {
		"citation_author",   "author",
		"article:author",    "parsely-author",
		"sailthru.author",   "dc.creator",
		"dcterms.creator",   "byl",
		"og:article:author", "cxenseparse:author"};
	struct page *page = search->page;
	for (size_t i = 0; i < COUNT_OF(names) && !search->count; i++) {
		span name = span_of(names[i]);
		const struct meta_tag *tag = page_next_meta(page, name, NULL);
		for (int count = 0; tag && count < AUTHOR_LIMIT; count++) {
			author_search_add(search, tagged_name(search, tag));
			tag = page_next_meta(page, name, tag);
		}
	}
	if (!search->count &&
	    byline_after_label(page_meta(page, "twitter:label1")).data)
		author_search_add(
			search, byline_name(page_meta(page, "twitter:data1")));
}

/* Themes also name an author in a <meta> alone, with no item around it. */
static void add_stray(struct author_search *search)
{
	const struct document *document = search->document;
	vector_each(tag, page_meta_tags(search->page))
		if (!search->count && span_is(tag->name, "name") &&
		    span_has_word(
			    span_head(html_raw_attribute(
					      document,
					      html_parent(document, tag->node),
					      "itemprop"),
				      BYLINE_SIZE_LIMIT),
			    span_of("author")) &&
		    !author_search_is_foreign(search, tag->node))
			author_search_add(search, tagged_name(search, tag));
}

static struct extent extent_of(const struct body *body)
{
	struct extent extent = {0};
	vector_each(block, &body->blocks) {
		if (!block->kept)
			continue;
		if (!extent.start)
			extent.start = block->first;
		if (!extent.opening_end && block->size > BYLINE_SIZE_LIMIT)
			extent.opening_end = block->end;
		extent.last = block->first;
		extent.end = block->end;
	}
	return extent;
}

static node_id nodes_before(node_id id, node_id count)
{
	return id - MINIMUM(id, count);
}

/* Reads the start or the end of each text, as a paragraph may hold a name. */
static void add_from_paragraphs(struct author_search *search, node_id first,
				node_id end, bool at_end)
{
	struct page *page = search->page;
	end = MINIMUM(end, html_end(search->document, 0));
	for (const struct page_text *text = page_text_from(page, first);
	     text->node < end && !search->count; text++) {
		span whole = page_text_source(page, text);
		span head =
			utf8_head(whole, at_end ? nodes_before(whole.size, 90)
						: BYLINE_SIZE_LIMIT);
		span piece = page_clean_text(
			page, at_end ? span_skip(whole, head.size) : head);
		span names = at_end ? chinese_signature(piece)
				    : chinese_reporter(piece);
		if (names.data && !author_search_is_foreign(search, text->node))
			author_search_add(search, names);
	}
}

static bool is_in_chinese(const struct author_search *search,
			  const struct extent *extent)
{
	span text = page_text_source(
		search->page, page_text_from(search->page, extent->start));
	span title = page_title_tag(search->page);
	return chinese_is_in(span_head(title, 200)) ||
	       chinese_is_in(span_head(text, 200));
}

/* The node of the text that comes so many texts later. */
static node_id texts_after(struct page *page, node_id id, size_t count)
{
	const page_text_list *texts = page_texts(page);
	size_t index = page_text_from(page, id) - texts->items;
	return texts->items[MINIMUM(index + count, texts->count)].node;
}

static void add_chinese(struct author_search *search,
			const struct extent *extent, node_id top, node_id end)
{
	node_id ending = nodes_before(extent->last, 12);
	add_from_paragraphs(search, top, end, false);
	if (extent->last) {
		author_search_labelled(search, ending, extent->end + 40);
		author_search_lines(search, ending, extent->end + 20,
				    chinese_reporter);
		add_from_paragraphs(search, ending, extent->end + 4, true);
	}
	author_search_lines(search, top, texts_after(search->page, top, 8),
			    chinese_bare_name);
	if (extent->start)
		author_search_lines(search, extent->start,
				    texts_after(search->page, extent->start, 4),
				    chinese_bare_name);
}

/* A byline lies around the headline, or else where the text starts or ends. */
static void add_shown(struct author_search *search, const struct body *body,
		      bool only_header)
{
	struct extent extent = extent_of(body);
	node_id top = search->anchor ? search->anchor : extent.start;
	if (!top)
		return;
	node_id above = nodes_before(top, search->anchor ? 20 : REACH_BEFORE);
	search->anchor = top;
	node_id before = nodes_before(top, REACH_BEFORE);
	node_id end = MINIMUM(MAXIMUM(extent.opening_end, top + 100),
			      top + REACH_AFTER);
	bool is_thread = body->type == PAGE_FORUM;
	bool is_chinese = is_in_chinese(search, &extent);
	if (is_thread)
		author_search_users(search, top, top + REACH_AFTER);
	author_search_marked(search, top, end);
	author_search_labelled(search, top, end);
	author_search_marked(search, before, top);
	author_search_labelled(search, above, top);
	if (only_header)
		return;
	if (extent.last) {
		author_search_marked(search, extent.last, extent.last + 120);
		author_search_labelled(search, extent.last, extent.last + 40);
	}
	if (is_chinese)
		add_chinese(search, &extent, top, end);
	node_id header_end = MINIMUM(MAXIMUM(extent.start, top + 30), end);
	if (body->type == PAGE_ARTICLE) {
		if (!search->wants_person && !search->own_name.data)
			author_search_users(search, top, header_end);
		author_search_portrayed(search, top, header_end);
	}
	if (is_chinese && extent.last) {
		author_search_lines(search, top, end, chinese_editor);
		author_search_lines(search, nodes_before(extent.last, 12),
				    extent.end + 80, chinese_editor);
	}
	search->wants_hidden = true;
	author_search_marked(search, before, end);
}

static struct author_search begin(struct authors *authors, struct page *page)
{
	authors->names.size = 0;
	return (struct author_search){authors, page, &page->document};
}

static span names_of(const struct author_search *search)
{
	return search->count ? buffer_span(&search->authors->names)
			     : search->own_name;
}

static bool has_person(span names)
{
	while (names.data)
		if (byline_is_person(byline_cut_name(&names)))
			return true;
	return false;
}

static bool is_publisher(const struct author_search *search, span names)
{
	struct page *page = search->page;
	const struct item *item =
		item_of(page, page_topic_value(page, "author"));
	return !has_person(names) ||
	       (item && item_is_a(item, span_of("Organization"))) ||
	       span_equal_nocase(names,
				 page_meta(page, "publisher copyright")) ||
	       span_equal_nocase(names, page_topic_text(page, "publisher"));
}

/* Sets aside names that may be the publisher's, in case nobody else is named.
 */
static span set_aside(struct author_search *search)
{
	span names = arena_copy(&search->document->arena, names_of(search));
	search->authors->names.size = search->count = 0;
	search->wants_person = true;
	return names;
}

static bool is_in_text(struct page *page, span name, node_id from)
{
	const struct page_text *text =
		page_text_from(page, nodes_before(from, REACH_BEFORE));
	for (; text->size && text->node < from + REACH_AFTER; text++)
		if (text->size <= BYLINE_SIZE_LIMIT &&
		    span_find(page_text_source(page, text), name))
			return true;
	return false;
}

/* A tag may be the same on every page. Then the byline names someone else. */
static span weigh_tagged(struct author_search *search, const struct body *body)
{
	span tagged = set_aside(search), rest = tagged;
	span first_word = span_next_word(&rest);
	if (!search->anchor ||
	    page_raw_meta(search->page, "citation_author").data ||
	    is_in_text(search->page, first_word, search->anchor))
		return tagged;
	add_shown(search, body, true);
	return search->count ? names_of(search) : tagged;
}

span authors_find(struct authors *authors, struct page *page,
		  const struct title *title, const struct body *body)
{
	struct author_search search = begin(authors, page);
	search.site = title->site;
	search.anchor = title->headline;
	add_linked(&search);
	bool is_linked = search.count;
	add_tagged(&search);
	/* A user's name is like nobody's, and a thread has many bylines. */
	if (search.count && body->type == PAGE_FORUM)
		return names_of(&search);
	if (search.count && !is_publisher(&search, names_of(&search)))
		return is_linked ? names_of(&search)
				 : weigh_tagged(&search, body);
	span doubted = search.count ? set_aside(&search) : NO_SPAN;
	if (!search.count && body->type == PAGE_FORUM)
		add_marked_up(&search);
	if (!search.count)
		add_shown(&search, body, false);
	if (!search.count)
		add_marked_up(&search);
	add_stray(&search);
	return search.count || !doubted.data ? names_of(&search) : doubted;
}

span authors_of_part(struct authors *authors, struct page *page, node_id first,
		     node_id end)
{
	struct author_search search = begin(authors, page);
	search.anchor = first;
	search.is_part = true;
	end = MINIMUM(end, first + REACH_IN_PART);
	span stated = html_attribute(search.document, first, "data-author");
	if (words_has_letter_or_digit(stated) &&
	    stated.size <= USER_NAME_SIZE_LIMIT &&
	    !ascii_is_digit(*stated.data))
		return stated;
	/* The first name is the poster's; later ones are quoted or thanked. */
	for (node_id id = first; id < end && !search.count; id++) {
		author_search_users(&search, id, id + 1);
		author_search_marked(&search, id, id + 1);
	}
	author_search_labelled(&search, first, end);
	author_search_portrayed(&search, first, end);
	return names_of(&search);
}

span authors_of_elements(struct authors *authors, struct page *page,
			 const node_list *elements)
{
	struct author_search search = begin(authors, page);
	search.is_part = true;
	for (size_t i = 0; i < MINIMUM(elements->count, AUTHOR_LIMIT); i++) {
		node_id id = elements->items[i];
		span content = page_clean_text(
			page,
			html_raw_attribute(search.document, id, "content"));
		if (content.data)
			author_search_add(&search, byline_name(content));
		else
			author_search_byline(&search, id);
	}
	return names_of(&search);
}

void authors_free(struct authors *authors)
{
	buffer_free(&authors->names);
	buffer_free(&authors->scratch);
}
