/*
 * A record's page, parsed, with the URL that its links resolve against. The
 * other headers of this folder answer questions about it. Each answer is worked
 * out when it is first asked for, and kept until the page changes.
 */
#ifndef WASH_PAGE_H
#define WASH_PAGE_H

#include "core/record/record.h"
#include "page/facts.h"
#include "web/url/url.h"

/* Zero is empty; reuse one. Its spans last until the next load. */
struct page {
	struct document document;
	span url;  /* the record's, as given; or absent */
	span base; /* from <base>, `url` or the canonical link; or absent */
	span canonical; /* <link rel=canonical>, resolved; or absent */
	/* The <meta>, <link>, <script>, <title> and <base> elements, in order.
	 */
	VECTOR(node_id) declarations;
	struct url base_parts; /* zero where `base` is absent */
	struct buffer scratch;
	struct page_facts facts;
};

/* Parses the record's `html`. Returns NULL, or why that is not possible. */
const char *page_load(struct page *page, struct record *record);

/*
 * The same, for valid UTF-8 that is not in a record. `url` may be absent. A
 * page that is refused is left empty.
 */
const char *page_parse(struct page *page, span html, span url);

/* As html_remove, and forgets what was known of the page. */
void page_remove(struct page *page, const node_id *ids, size_t count);

/*
 * A decoded URL of the page, made absolute if that is possible, and
 * otherwise only trimmed. Absent stays absent.
 */
span page_resolve(struct page *page, span reference);

/*
 * A declared text with its entities decoded and its white space collapsed.
 * Absent if nothing is left.
 */
span page_clean_text(struct page *page, span written);

/* The first element that has this id, once it is decoded; or 0. */
node_id page_element_with_id(struct page *page, span id);

void page_free(struct page *page);

/* The URL that it came from, else the one that it gives as its own. */
static inline span page_own_url(const struct page *page)
{
	return span_either(page->url, page->canonical);
}

#endif
