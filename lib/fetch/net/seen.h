/* URLs that a run has met, as keys for a hash set. */
#ifndef WASH_SEEN_H
#define WASH_SEEN_H

#include "core/hashset.h"
#include "web/url/url.h"

/* A hash of the URL's clean form. A login makes no difference. */
uint64_t seen_key(const struct url *url);

/* Adds the links in a file of URLs or records. A missing one is empty. */
void seen_add_file(struct hashset *seen, const char *path);

#endif
