/* One element, such as a post, as text, Markdown or clean HTML. */
#ifndef WASH_ELEMENT_FORMS_H
#define WASH_ELEMENT_FORMS_H

#include "extract/outline/writers.h"

/* Zero is empty; reuse one. */
struct element_outline {
	struct outline outline; /* for the functions of writers.h */
	struct body body;
	struct images images;
};

/*
 * Outlines all that a reader sees in an element, but for its buttons and the
 * nodes of `omitted`, which are in order; that may be NULL.
 */
void element_outline_build(struct element_outline *element, struct page *page,
			   node_id root, const node_list *omitted, bool styled);
void element_outline_free(struct element_outline *element);

#endif
