/* What the parts of the renderer share. */
#ifndef WASH_TAB_H
#define WASH_TAB_H

#include "fetch/browser/renderer.h"

/* tab.c */
void tab_start(struct renderer *renderer, struct tab *tab,
	       struct rendition *page);
void tab_take_reply(struct renderer *renderer, struct tab *tab, span result);

/* Does what is due. Returns false if the browser has stopped answering. */
bool tab_advance(struct renderer *renderer, struct tab *tab);
int64_t tab_next_time(const struct renderer *renderer, const struct tab *tab);

/* Ends the tab's page, once its cookies have come. */
void tab_succeed(struct renderer *renderer, struct tab *tab,
		 enum rendition_end end, span html);

/* Closes the tab, and fails its page if it has one. */
void tab_fail(struct renderer *renderer, struct tab *tab, span cause);

/* tab_requests.c. `tab` is NULL for a request that belongs to none. */
void tab_take_request(struct renderer *renderer, struct tab *tab,
		      const char *session, span parameters);

#endif
