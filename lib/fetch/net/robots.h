/* robots.txt, by RFC 9309, with Crawl-delay and Sitemap. */
#ifndef WASH_ROBOTS_H
#define WASH_ROBOTS_H

#include "core/buffer.h"

/* The rest of a longer file is not read. */
#define ROBOTS_SIZE_LIMIT ((size_t)1 << 20)

/* What a file says to one crawler. Zero allows everything. */
struct robots {
	char *rules;    /* a line each: "+" or "-", then the pattern */
	char *sitemaps; /* a line each */
	int64_t delay_ms;
};

/* `names` are the crawler's product tokens, separated by spaces. */
struct robots robots_parse(span text, span names);

/* `target` is the path of a URL, with its query. */
bool robots_allow(const struct robots *robots, span target);

size_t robots_size(const struct robots *robots);
void robots_free(struct robots *robots);

/* The product token that a User-Agent value begins with. */
span robots_token(span agent);

#endif
