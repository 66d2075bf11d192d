/* The text nodes of a page's body that have words, listed once for all. */
#ifndef WASH_TEXTS_H
#define WASH_TEXTS_H

#include "page/page.h"

/* A text of this many bytes counts as prose. */
#define PAGE_PROSE_SIZE 90

struct page_text {
	node_id node;
	uint32_t offset,
		size; /* in the source, without white space around it */
	/* The size of all earlier texts, and of the prose among them. */
	uint32_t size_before, prose_before;
};

/*
 * In the page's order, and without the texts of scripts and styles. After the
 * last comes one more, which is empty and whose node is past the page's end.
 */
const page_text_list *page_texts(struct page *page);

/* The first of those whose node is not before `id`. */
const struct page_text *page_text_from(struct page *page, node_id id);

static inline uint32_t page_prose_size(struct page *page)
{
	const page_text_list *texts = page_texts(page);
	return texts->items[texts->count].prose_before;
}

/* The body's <h1> and <h2> elements, in order. */
const node_list *page_top_headings(struct page *page);

/* The body's <a> elements, in order, but none that a <template> holds. */
const node_list *page_links(struct page *page);

static inline span page_text_source(const struct page *page,
				    const struct page_text *text)
{
	return html_source(&page->document, text->offset, text->size);
}

#endif
