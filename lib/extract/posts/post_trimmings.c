/* Which nodes in and after a post's body hold its writer's words. */
#include "extract/posts/post_parts.h"
#include "page/elements.h"

/* In bytes of text, as of "Reply" or "Report this". */
enum { CONTROL_SIZE_LIMIT = 40 };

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
	bool has_byline = post_whole_signs(search, post).dates ==
			  post_body_signs(search, post).dates;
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
