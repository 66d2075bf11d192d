/* What the tests of lib/page share. */
#ifndef WASH_TESTS_PAGE_CHECKS_H
#define WASH_TESTS_PAGE_CHECKS_H

#include "page/page.h"
#include "unit.h"

static struct page page;

static inline void load(const char *html)
{
	page_parse(&page, span_of(html), span_of("https://example.org/a/b"));
}

/* Loads `piece` so many times between two texts. */
static inline void load_repeated(const char *before, const char *piece,
				 size_t count, const char *after)
{
	struct buffer html = {0};
	buffer_add_string(&html, before);
	while (count--)
		buffer_add_string(&html, piece);
	buffer_add_string(&html, after);
	load(buffer_string(&html));
	buffer_free(&html);
}

static inline node_id element(const char *id)
{
	node_id found = page_element_with_id(&page, span_of(id));
	if (!found)
		fail_msg("the page has no #%s", id);
	return found;
}

#endif
