/* URLs that a run has met, as keys for a hash set. */
#ifndef WASH_SEEN_H
#define WASH_SEEN_H

#include "core/hashset.h"
#include "core/record/subscriptions.h"
#include "web/url/url.h"

/* A hash of the URL, as url_add_distinct writes it. A login makes no
 * difference. */
uint64_t seen_key(const struct url *url);

/* The same, but different for each route that a page's scripts show. */
uint64_t seen_route_key(const struct url *url);

/* Either, as the key of a table. */
static inline span seen_key_bytes(const uint64_t *key)
{
	return (span){(const char *)key, sizeof *key};
}

/* Hashes of what tells the rows or entries of one page apart; 0 for none. */
struct seen_part {
	uint64_t fragment, guid;
	struct subscription feed;
};

struct seen_part seen_part_of(struct record *record);

/*
 * Adds the links in a file of URLs or records. A missing one is empty. Leaves
 * out provisional stories that are due another try, and all that was first seen
 * within `recheck_ms`.
 */
void seen_add_file(struct hashset *seen, const char *path, int64_t recheck_ms);

/* Whether such a file had this part of the page. */
bool seen_has_part(const struct hashset *seen, uint64_t key,
		   struct seen_part part);

#endif
