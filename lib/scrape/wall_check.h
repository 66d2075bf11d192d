/* Whether a page is a bot check, a login or an error page. */
#ifndef WASH_WALL_CHECK_H
#define WASH_WALL_CHECK_H

#include "extract/body/body.h"
#include "extract/title/title.h"

#define WALL_MESSAGE                                                           \
	"this looks like a bot check, a login or another wall, and not the page"

/* Zero is empty; reuse one. */
struct wall_check {
	struct title title;
	struct body body;
};

/* It takes longer than selecting from the page, so ask only with a reason. */
bool wall_check_page(struct wall_check *check, struct page *page);

/* The same, if the user gave wash-fetch its URL and it has few links. */
bool wall_check_front_page(struct wall_check *check, struct page *page,
			   struct record *record);
void wall_check_free(struct wall_check *check);

#endif
