#include "extract/posts/post_parts.h"

#include "extract/author/byline.h"
#include "page/elements.h"
#include "page/texts.h"
#include "web/html/text.h"

/* In bytes of text, as of "Reply" or "Report this". */
enum { CONTROL_SIZE_LIMIT = 40, MOST_ANCHORS = 24 };
enum { NAME_NODE_LIMIT = 6, WRAPPER_LIMIT = 2 };

static bool has_link(struct page *page, node_id id)
{
	return page_element(page, id)->is_link ||
	       html_find(&page->document, id, TAG_A);
}

static bool is_trimming(const struct post_search *search,
			const struct post *post, node_id id, bool has_byline)
{
	const struct post_measures *measures = &search->measures;
	struct page *page = search->page;
	enum tag tag = html_tag(&page->document, id);
	unsigned place = measures->places.items[id];
	struct post_signs own =
		post_signs_between(measures, id, html_end(&page->document, id));
	if (place & POST_IN_TRIMMING)
		return true;
	if (own.prose || !(own.chrome || own.links))
		return false;
	bool is_at_edge =
		!post_signs_between(measures, post->body, id).prose ||
		!post_signs_between(measures, id, post->body_end).prose;
	bool is_block = tag_has(tag, TRAIT_BLOCK);
	/* A name within a sentence is a mention. */
	if (!is_at_edge || (!is_block && !has_byline))
		return false;
	if (place & POST_IN_CHROME ||
	    (tag_has(tag, TRAIT_HEADING) && own.chrome) ||
	    (has_byline && (own.dates || own.authors)))
		return true;
	return own.chrome + own.links <= CONTROL_SIZE_LIMIT &&
	       has_link(page, id) &&
	       ((!own.links && tag != TAG_P) ||
		page_element(page, id)->roles & ROLE(COMMENT));
}

void post_find_trimmings(const struct post_search *search,
			 const struct post *post, node_list *omitted)
{
	const struct document *document = &search->page->document;
	const struct post_measures *measures = &search->measures;
	bool has_byline =
		post_signs_between(measures, post->first, post->end).dates ==
		post_signs_between(measures, post->body, post->body_end).dates;
	omitted->count = 0;
	for (node_id id = post->body + 1;
	     id < html_end(document, post->body);) {
		enum tag tag = html_tag(document, id);
		bool is_whole = measures->places.items[id] & POST_IN_QUOTE ||
				tag == TAG_BLOCKQUOTE || tag == TAG_PRE ||
				tag == TAG_CODE;
		bool goes = id >= post->body_end ||
			    (tag != TAG_TEXT && !is_whole &&
			     is_trimming(search, post, id, has_byline));
		if (goes)
			vector_push(omitted, id);
		id = goes || is_whole ? html_end(document, id) : id + 1;
	}
}

node_id post_next_block(const struct post_search *search,
			const struct post *post, node_id block)
{
	const struct document *document = &search->page->document;
	node_id id = html_next_element(document, block);
	if (!id || html_tag(document, post->body) != TAG_P ||
	    post->end != post->body_end)
		return 0;
	node_id end = html_end(document, id);
	enum tag tag = html_tag(document, id);
	if (post != vector_last(&search->posts) && end > post[1].first)
		return 0;
	struct post_signs own = post_signs_between(&search->measures, id, end);
	return own.prose > own.chrome &&
			       (tag == TAG_P || tag == TAG_BLOCKQUOTE ||
				tag == TAG_PRE || tag == TAG_UL ||
				tag == TAG_OL)
		       ? id
		       : 0;
}

static span find_marked_name(const struct post_search *search,
			     const struct post *post)
{
	const role_set naming = ROLE(NAME) | ROLE(PROFILE) | ROLE(AUTHOR);
	const struct post_measures *measures = &search->measures;
	struct page *page = search->page;
	for (node_id id = post->first; id < post->body_end; id++) {
		enum tag tag = html_tag(&page->document, id);
		node_id end = html_end(&page->document, id);
		if (end > post->body &&
		    !(measures->places.items[id] & POST_IN_CHROME))
			continue;
		if (post_signs_between(measures, MINIMUM(post->body, id), id)
			    .prose)
			break;
		if (tag == TAG_TEXT || end > id + NAME_NODE_LIMIT ||
		    measures->places.items[id] & POST_UNSEEN)
			continue;
		struct post_signs own = post_signs_between(measures, id, end);
		bool is_marked = tag == TAG_B || tag == TAG_STRONG ||
				 tag == TAG_CITE ||
				 page_element(page, id)->roles & naming ||
				 (tag == TAG_A && own.authors);
		if (!is_marked || own.dates ||
		    own.prose + own.links + own.chrome > CONTROL_SIZE_LIMIT)
			continue;
		span text = html_text(&page->document, id);
		if (text.size && !span_find_byte(text, ':') &&
		    !span_starts(text, "#") &&
		    !span_read_number(text, 10, &(uint64_t){0}))
			return text;
	}
	return NO_SPAN;
}

/* A byline with no markup: a name, and then the date. */
static span find_name_before_date(const struct post_search *search,
				  node_id first, node_id end)
{
	const struct post_measures *measures = &search->measures;
	struct page *page = search->page;
	const struct page_text *text = page_text_from(page, first);
	if (text->node >= end || measures->places.items[text->node] &
					 (POST_UNSEEN | POST_IN_TRIMMING))
		return NO_SPAN;
	span line = html_text(&page->document, text->node);
	struct date_match date = {0};
	if (post_find_date(measures, line, &date))
		line = span_between(line.data, date.text.data);
	else if (html_tag(&page->document, first) != TAG_DT &&
		 !post_signs_between(measures, text->node,
				     MINIMUM(end, text->node + NAME_NODE_LIMIT))
			  .dates)
		return NO_SPAN;
	return date.role || line.size > CONTROL_SIZE_LIMIT ||
			       span_find_byte(line, ':') ||
			       span_starts(line, "#")
		       ? NO_SPAN
		       : byline_name(line);
}

span post_find_name(const struct post_search *search, const struct post *post)
{
	span name = find_marked_name(search, post);
	if (!name.size)
		name = find_name_before_date(search, post->first, post->body);
	return name.size ? name
			 : find_name_before_date(search, post->body_end,
						 post->end);
}

static span name_of(const struct document *document, node_id id)
{
	span name = html_raw_attribute(document, id, "id");
	return !name.size && html_tag(document, id) == TAG_A
		       ? html_raw_attribute(document, id, "name")
		       : name;
}

struct anchors {
	span names[MOST_ANCHORS];
	size_t count;
};

static void add_anchor(struct anchors *anchors, const struct document *document,
		       node_id id)
{
	span name = id ? name_of(document, id) : NO_SPAN;
	if (name.size && anchors->count < MOST_ANCHORS)
		anchors->names[anchors->count++] = name;
}

/* An empty element that is there to be linked to. */
static bool is_marker(const struct document *document, node_id id)
{
	enum tag tag = html_tag(document, id);
	return tag == TAG_A
		       ? html_raw_attribute(document, id, "name").size ||
				 html_end(document, id) == id + 1
		       : tag == TAG_SPAN && html_end(document, id) == id + 1;
}

/* As "#post-12" does, and "/thread/post-12". */
static bool ends_in_name(span url, span name)
{
	size_t start = url.size - name.size;
	return url.size > name.size &&
	       span_equal(span_skip(url, start), name) &&
	       (url.data[start - 1] == '#' || url.data[start - 1] == '/');
}

/* The one that the post itself links to, as its date or number does. */
static span linked_anchor(const struct document *document,
			  const struct post *post,
			  const struct anchors *anchors)
{
	for (node_id id = post->first; id < post->end; id++) {
		if (html_tag(document, id) != TAG_A)
			continue;
		span url = html_raw_attribute(document, id, "href");
		for (size_t i = 0; i < anchors->count; i++)
			if (ends_in_name(url, anchors->names[i]))
				return anchors->names[i];
	}
	return NO_SPAN;
}

span post_anchor(struct page *page, const struct post *post, node_id earlier)
{
	const struct document *document = &page->document;
	struct anchors anchors = {0};
	node_id first = post->first;
	node_id before = html_previous_element(document, first);
	for (node_id id = first; id <= post->body; id++)
		if (html_contains(document, id, post->body) ||
		    html_parent(document, id) < first)
			add_anchor(&anchors, document, id);
	/* A comment may be wrapped, together with its replies. */
	for (node_id id = html_parent(document, first), levels = 0;
	     id > earlier && levels < WRAPPER_LIMIT;
	     id = html_parent(document, id), levels++)
		add_anchor(&anchors, document, id);
	if (before && is_marker(document, before))
		add_anchor(&anchors, document, before);
	for (node_id id = first; id < post->body; id++)
		if (is_marker(document, id))
			add_anchor(&anchors, document, id);
	span anchor = linked_anchor(document, post, &anchors);
	for (size_t i = 0; i < anchors.count && !anchor.size; i++)
		if (span_has_digit(anchors.names[i]))
			anchor = anchors.names[i];
	return anchor;
}
