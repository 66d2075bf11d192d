/* The name of a post's writer, where nothing reads as an author. */
#include "extract/author/byline.h"
#include "extract/posts/post_parts.h"
#include "page/elements.h"
#include "page/texts.h"
#include "web/html/text.h"

enum { NAME_SIZE_LIMIT = 40, NAME_NODE_LIMIT = 6 };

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
		    own.prose + own.links + own.chrome > NAME_SIZE_LIMIT)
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
	return date.role || line.size > NAME_SIZE_LIMIT ||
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
