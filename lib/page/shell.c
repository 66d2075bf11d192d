#include "page/shell.h"

#include "page/elements.h"
#include "page/texts.h"

#define SHELL_TEXT_LIMIT 120
#define FRAME_ROLES                                                            \
	(ROLE(MENU) | ROLE(HEADER) | ROLE(FOOTER) | ROLE(CONSENT) |            \
	 ROLE(DIALOG) | ROLE(NOSCRIPT))

static bool has_script(const struct page *page)
{
	vector_each(id, &page->declarations) {
		span type = html_raw_attribute(&page->document, *id, "type");

		if (html_tag(&page->document, *id) == TAG_SCRIPT &&
		    !span_find_nocase(type, "json"))
			return true;
	}
	return false;
}

bool page_is_shell(struct page *page)
{
	size_t size = 0;

	/* A wrapper may be named like a frame, so much prose settles it. */
	if (page_prose_size(page) > 16 * SHELL_TEXT_LIMIT || !has_script(page))
		return false;
	vector_each(text, page_texts(page)) {
		node_id parent = html_parent(&page->document, text->node);

		if (page_element(page, parent)->content_hiding & HIDING_GONE ||
		    page_role_around(page, parent, HTML_DEPTH_LIMIT,
				     FRAME_ROLES))
			continue;
		size += text->size;
		if (size >= SHELL_TEXT_LIMIT)
			return false;
	}
	return true;
}
