/* The list of names, and the places that cannot add to it. */
#include "extract/author/author_search.h"

#include "extract/author/byline.h"
#include "page/elements.h"
#include "page/teasers.h"
#include "page/texts.h"

/* In these boxes, the names are not those of the article's authors. */
#define NEAR_ROLES (ROLE(CAPTION) | ROLE(QUOTE) | ROLE(REVIEW) | ROLE(WIDGET))
#define FAR_ROLES (ROLE(COMMENT) | ROLE(RELATED) | ROLE(TEASER))
#define NEAR_LEVELS 4
#define FAR_LEVELS 7
/* In bytes of text from the headline. */
#define HEADER_SIZE 150

static bool is_listed(span names, span name)
{
	while (names.data)
		if (span_equal_nocase(span_trim(span_cut(&names, ',')), name))
			return true;
	return false;
}

/* Many sites sign every page, and name the writer only in the byline. */
static bool names_site(const struct author_search *search, span name)
{
	return span_equal_nocase(name, span_head(search->site, name.size)) ||
	       (!search->is_part &&
		(byline_is_host(name) || span_ends(name, "网")));
}

static void add_one(struct author_search *search, span name)
{
	struct buffer *names = &search->authors->names;
	if (!name.size || search->count == AUTHOR_LIMIT ||
	    is_listed(buffer_span(names), name))
		return;
	if (names_site(search, name) && !search->count) {
		if (!search->own_name.data)
			search->own_name =
				arena_copy(&search->document->arena, name);
		return;
	}
	if (search->wants_person && !search->count && !byline_is_person(name))
		return;
	if (search->count++)
		buffer_add_string(names, ", ");
	buffer_add(names, name);
}

void author_search_add(struct author_search *search, span names)
{
	if (!names.size || names_site(search, names)) {
		add_one(search, names);
		return;
	}
	for (bool after_person = false; names.data;) {
		span name = byline_cut_name(&names);
		if (!name.size || (after_person && names_site(search, name)))
			continue;
		add_one(search, name);
		after_person |= byline_is_person(name);
	}
}

/* As in a testimonial, whose name follows what was said. */
static bool follows_quotation(const struct document *document, node_id id)
{
	node_id before = html_previous_element(document, id);
	enum tag tag = html_tag(document, before);
	return before && (tag == TAG_BLOCKQUOTE || tag == TAG_Q) &&
	       html_end(document, html_parent(document, id)) - before < 40;
}

static bool is_in_header(const struct author_search *search, node_id id)
{
	struct page *page = search->page;
	return page_text_from(page, id)->size_before -
		       page_text_from(
			       page, html_end(search->document, search->anchor))
			       ->size_before <=
	       HEADER_SIZE;
}

bool author_search_is_foreign(const struct author_search *search, node_id id)
{
	const struct document *document = search->document;
	role_set near = NEAR_ROLES, far = FAR_ROLES;
	if (search->is_part)
		near = far = ROLE(QUOTE) | ROLE(CAPTION) | ROLE(MODIFIED);
	else if (is_in_header(search, id) ||
		 page_role_around(search->page, search->anchor, NEAR_LEVELS,
				  ROLE(WIDGET)))
		near &= ~ROLE(WIDGET); /* page builders call every box that */
	node_id box = id;
	for (int level = 0; level < FAR_LEVELS && box > document->body &&
			    !html_contains(document, box, search->anchor);
	     level++, box = html_parent(document, box))
		if (page_roles(search->page, box) &
			    (level < NEAR_LEVELS ? near | far : far) ||
		    (!search->is_part && follows_quotation(document, box)))
			return true;
	return !search->is_part &&
	       page_teaser_around(search->page, id, search->anchor);
}
