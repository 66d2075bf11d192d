#include "page/teasers.h"

#include "page/elements.h"
#include "page/texts.h"

#define LEVEL_LIMIT 5
#define NODE_LIMIT 80
/* In bytes of text. */
#define TEASER_SIZE_LIMIT 500
#define LEAST_TITLE_SIZE 20

#define TEASER_ROLES (ROLE(RELATED) | ROLE(TEASER))

static uint32_t text_size(struct page *page, node_id id)
{
	return page_text_from(page, html_end(&page->document, id))
		       ->size_before -
	       page_text_from(page, id)->size_before;
}

/* A link around `apart` counts only for what else it holds. */
static bool is_title_link(struct page *page, node_id id, node_id apart)
{
	const struct document *document = &page->document;
	if (html_tag(document, id) != TAG_A ||
	    html_contains(document, apart, id))
		return false;
	uint32_t size = text_size(page, id);
	if (html_contains(document, id, apart))
		size -= text_size(page, apart);
	span href = html_raw_attribute(document, id, "href");
	return size >= LEAST_TITLE_SIZE && href.size &&
	       !span_equal(href, page->url) &&
	       !span_equal(href, page->canonical) &&
	       !span_find_byte(href, '#') && !span_starts(href, "mailto:") &&
	       !(page_roles(page, id) & (ROLE(AUTHOR) | ROLE(TOPICS))) &&
	       !(roles_of_url(href) & URL_ROLE(AUTHOR));
}

size_t page_count_title_links(struct page *page, node_id start, node_id end)
{
	size_t count = 0;
	for (node_id id = start; id < end; id++)
		count += is_title_link(page, id, end);
	return count;
}

/* In a teaser, the title comes before the date and the author. */
static bool has_title_link(struct page *page, node_id box, node_id apart)
{
	const struct document *document = &page->document;
	node_id end =
		html_contains(document, box, apart)
			? apart
			: MINIMUM(html_end(document, box), box + NODE_LIMIT);
	for (node_id id = box; id < end; id++)
		if (is_title_link(page, id, apart))
			return true;
	return false;
}

static bool is_twin(struct page *page, node_id box, node_id other)
{
	if (!other)
		return false;
	uint32_t likeness = page_element(page, box)->likeness;
	return page_element(page, other)->likeness == likeness &&
	       text_size(page, other) <= TEASER_SIZE_LIMIT &&
	       has_title_link(page, other, box);
}

static bool is_named(struct page *page, node_id box, node_id headline)
{
	node_id named = page_role_around(page, box, 3, TEASER_ROLES);
	return named && !html_contains(&page->document, named, headline);
}

node_id page_teaser_around(struct page *page, node_id id, node_id headline)
{
	const struct document *document = &page->document;
	node_id box = id;
	for (int level = 0; level < LEVEL_LIMIT; level++) {
		box = html_parent(document, box);
		if (box <= document->body ||
		    html_contains(document, box, headline) ||
		    html_end(document, box) - box > NODE_LIMIT ||
		    text_size(page, box) > TEASER_SIZE_LIMIT)
			break;
		if (has_title_link(page, box, id) &&
		    (is_twin(page, box, html_next_element(document, box)) ||
		     is_twin(page, box, html_previous_element(document, box)) ||
		     is_named(page, box, headline)))
			return box;
	}
	return 0;
}
