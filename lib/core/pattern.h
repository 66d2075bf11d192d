/* Regular expressions: PCRE2 with JIT, over UTF-8, with Unicode classes. */
#ifndef WASH_PATTERN_H
#define WASH_PATTERN_H

#include "core/buffer.h"

struct pattern;

enum pattern_result {
	PATTERN_ABSENT,
	PATTERN_FOUND,
	PATTERN_GAVE_UP, /* too costly on this text: neither yes nor no */
};

enum {
	PATTERN_CASELESS = 1,
	PATTERN_SELDOM_USED = 2, /* so not worth turning into machine code */
};

/* Returns NULL for a bad pattern, and adds the cause and place to `error`. */
struct pattern *pattern_compile(span source, unsigned flags,
				struct buffer *error);
void pattern_free(struct pattern *pattern);

/*
 * Searches from byte `start`. Any thread may call it. When found, the first
 * `group_count` groups are set: the whole match first, unused ones absent.
 */
enum pattern_result pattern_search(const struct pattern *pattern, span text,
				   size_t start, span *groups,
				   size_t group_count);

static inline enum pattern_result pattern_test(const struct pattern *pattern,
					       span text)
{
	return pattern_search(pattern, text, 0, NULL, 0);
}

#endif
