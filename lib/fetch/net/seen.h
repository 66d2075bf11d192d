/* A set of addresses, by 64-bit hashes of their clean forms. Zero is empty. */
#ifndef WASH_SEEN_H
#define WASH_SEEN_H

#include "web/url/url.h"

struct seen {
	uint64_t *slots; /* 0 is free */
	size_t count, capacity;
};

/* Never 0. A login makes no difference. */
uint64_t seen_key(const struct url *url);

bool seen_has(const struct seen *seen, uint64_t key);

/* Returns whether the key is new. */
bool seen_add(struct seen *seen, uint64_t key);

/* Adds the links in a file of addresses or records. A missing one is empty. */
void seen_add_file(struct seen *seen, const char *path);
void seen_free(struct seen *seen);

#endif
