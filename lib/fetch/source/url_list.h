/* URLs as a person writes them, in a list or as arguments. */
#ifndef WASH_URL_LIST_H
#define WASH_URL_LIST_H

#include "web/url/url.h"

/* Whether the text starts with a host, as in "example.com/page". */
bool url_list_lacks_scheme(span text);

/*
 * Reads a line of a list: "URL [0|1] [# comment]". Returns what is wrong with
 * it, or NULL. The URL is zero if the line has none.
 */
const char *url_list_read_line(span line, struct url *url,
			       struct buffer *storage, bool *has_priority);

#endif
