/* The ways into and out of a session: logins, consent pages and logouts. */
#ifndef WASH_GATES_H
#define WASH_GATES_H

#include "core/table.h"
#include "page/page.h"

/* By the words of the URL; and by the label of a link. */
bool gates_url_logs_out(const struct url *url);
bool gates_label_logs_out(struct page *page, node_id link);

/* Counts the URLs that were led to each gate. Zero is empty. */
struct gates {
	struct table arrivals; /* from a URL without its query, to a count */
	struct table forms;    /* those that asked for a password */
};

void gates_note_redirect(struct gates *gates, const struct url *from,
			 const struct url *to);

/* For a page that a redirect led to. */
void gates_note_page(struct gates *gates, const struct url *url, span html);

/* Names each gate at which several URLs ended. */
void gates_report(const struct gates *gates);
void gates_free(struct gates *gates);

#endif
