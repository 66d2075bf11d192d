/* Which of a page's items describe the page itself. */
#ifndef WASH_TOPIC_H
#define WASH_TOPIC_H

#include "page/items/items.h"

/* The later, the likelier that such an item is the page's topic. */
enum topic_kind {
	TOPIC_OTHER,
	TOPIC_SITE,
	TOPIC_PAGE,    /* WebPage and its kinds */
	TOPIC_WORK,    /* a product, recipe, question, video or the like */
	TOPIC_ARTICLE, /* Article and its kinds */
};

/* Any of the items may be NULL. */
struct page_topic {
	const struct item *item; /* what the page is about */
	enum topic_kind kind;    /* of that */
	const struct item *web_page, *web_site;
};

/* JSON-LD's if that has a work or an article, and else microdata's. */
const struct page_topic *page_topic(struct page *page);

/* What microdata says that the page is about, whatever JSON-LD says; or NULL.
 */
const struct item *page_marked_topic(struct page *page);

/* Whether an item stands by itself, and is not a mere part of another. */
bool topic_may_be(const struct item *item);

/* The first value of a property of the topic or of the WebPage, from JSON-LD if
 * it has one; or NULL. */
const struct item_value *page_topic_value(struct page *page, const char *name);

/* The same as clean text, or absent. */
static inline span page_topic_text(struct page *page, const char *name)
{
	return item_text(page, page_topic_value(page, name));
}

#endif
