/* URLs that a run has met, as keys for a hash set. */
#ifndef WASH_SEEN_H
#define WASH_SEEN_H

#include "core/hashset.h"
#include "web/url/url.h"

/* A hash of the URL's clean form. A login makes no difference. */
uint64_t seen_key(const struct url *url);

/* The same, as the key of a table. */
static inline span seen_key_bytes(const uint64_t *key)
{
	return (span){(const char *)key, sizeof *key};
}

/* Adds the links in a file of URLs or records. A missing one is empty. */
void seen_add_file(struct hashset *seen, const char *path);

#endif
