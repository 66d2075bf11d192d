/* What a feed that is made from a page's links needs to know of that page. */
#ifndef WASH_FRONT_PAGE_H
#define WASH_FRONT_PAGE_H

#include "extract/body/body.h"
#include "extract/title/title.h"

/* A note for wash-feed, so that it is nobody's column. */
#define FRONT_PAGE_FIELD "wash_channel"

/* Adds that field's value; nothing if it would be empty. */
void front_page_add_channel(struct buffer *out, struct page *page);

/* Zero is empty; reuse one. */
struct wall_check {
	struct title title;
	struct body body;
};

/*
 * Whether a page that the user asked wash-fetch for is a wall. One with many
 * links is not examined, since that takes longer than selecting from it.
 */
bool front_page_is_wall(struct wall_check *check, struct page *page,
			struct record *record);
void wall_check_free(struct wall_check *check);

#endif
