/* The picture that stands for a part of a page, such as a card. */
#ifndef WASH_MAIN_PICTURE_H
#define WASH_MAIN_PICTURE_H

#include "page/page.h"

struct main_picture {
	node_id node;  /* an <img>, or an element with a background; or 0 */
	span url;      /* resolved; or absent */
	bool is_scene; /* it is shown, and is no logo or drawing */
};

/*
 * The first picture among the nodes from `first` up to `end` that is no icon,
 * badge or avatar. Failing that, the first logo, as a job's card has.
 */
struct main_picture page_main_picture(struct page *page, node_id first,
				      node_id end);

/*
 * The picture that the page offers for sharing, as written. It is absent if it
 * is only what the site's template offers on pages that have none.
 */
span page_shared_picture(struct page *page);

#endif
