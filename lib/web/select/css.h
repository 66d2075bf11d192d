/*
 * CSS selectors as browsers have them, with jQuery's :contains, :first, :last,
 * :eq, :lt and :gt. A selector that starts with a combinator is relative to
 * :scope. Matching takes time in proportion to the page.
 */
#ifndef WASH_CSS_H
#define WASH_CSS_H

#include "core/table.h"
#include "web/html/document.h"

/* Never changes once compiled, so threads may share it. */
struct selector;

/*
 * Returns NULL for a bad selector, and adds to `error` the cause, then on two
 * more lines the selector and a caret under the fault.
 */
struct selector *css_compile(span source, struct buffer *error);
void css_free(struct selector *selector);

/* One thread's results and working memory. Zero is empty; reuse one. */
struct css_matcher {
	node_list matches; /* in document order */

	const struct selector *selector;
	struct document *document;
	node_id root, scope;
	node_id end;                  /* of the nodes being searched */
	node_id empty_from, empty_to; /* a stretch that has no match */
	uint32_t searches;            /* since css_begin */
	VECTOR(struct css_memo) memos;
	VECTOR(uint32_t) counts;
	struct table names;
	struct buffer text;
};

/* Sets `matches` to the elements of the whole document that match. */
void css_select(struct css_matcher *matcher, const struct selector *selector,
		struct document *document);

/*
 * For searches under many roots, which share their work: call css_begin once,
 * and again if the document changes.
 */
void css_begin(struct css_matcher *matcher, const struct selector *selector,
	       struct document *document);

/* As root.querySelectorAll: sets `matches`. */
void css_all(struct css_matcher *matcher, node_id root);

/* As root.querySelector: the first match, or 0. */
node_id css_first(struct css_matcher *matcher, node_id root);

/* Tests one element, with a selector that has no :scope and no jQuery place. */
bool css_matches(struct css_matcher *matcher, node_id id);

void css_matcher_free(struct css_matcher *matcher);

#endif
