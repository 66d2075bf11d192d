/* Which elements are links that a reader could follow, and what they are
 * called. */
#ifndef WASH_ANCHORS_H
#define WASH_ANCHORS_H

#include "page/page.h"

/* A style sheet, or an anchor that only works a script, leads nowhere. */
bool anchor_leads_somewhere(const struct document *document, node_id id);

/* The nearest such link among an element's ancestors, or 0. */
node_id anchor_around(const struct document *document, node_id id);

/*
 * Whether a link leads to the page that it is on, by its URL or its canonical
 * one. It compares them as written, so it is quick enough for every link.
 */
bool anchor_stays_here(const struct page *page, node_id link);

/* Whether it does so with a fragment, even an empty one. */
bool anchor_points_within(const struct page *page, node_id link);

/* A link's resolved URL; absent if the link is 0. */
span anchor_target(struct page *page, node_id link);

/* An image's `alt`, or else `aria-label` or `title`, as written; may be empty.
 */
span anchor_own_label(const struct document *document, node_id id);

/* The name by which a URL can point at a node, as written; may be empty. */
span anchor_name(const struct document *document, node_id id);

/* The same for a heading, which may borrow the name of an element near it. */
span anchor_of_heading(struct page *page, node_id heading);

/* The page's URL with such a name, or with none; absent if it has no URL. */
span anchor_url(struct page *page, span name);

#endif
