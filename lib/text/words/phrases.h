/* The names and terms of a text, ranked by how much they say of it. */
#ifndef WASH_PHRASES_H
#define WASH_PHRASES_H

#include "core/radix_sort.h"
#include "text/words/keywords.h"

/* One thread's own. Zero is ready. */
struct phrase_finder {
	struct table words, pairs;
	VECTOR(struct word_facts) facts; /* for each of `words` */
	VECTOR(struct phrase_token) tokens;
	VECTOR(struct phrase) phrases; /* for each of the tally's entries */
	keyed_list ranked;             /* the best of those */
	struct buffer scratch;
};

/*
 * Fills the counter's tally with phrases, and lists the best `limit` of them in
 * order. `title` and `language` may be absent.
 */
void phrases_find(struct phrase_finder *finder, struct keyword_counter *counter,
		  const struct keyword_rules *rules, span text, span title,
		  span language, size_t limit);

/* Adds those that were listed as [{"word":…,"count":…,"score":…},…]. */
void phrases_add_json(struct buffer *out, const struct phrase_finder *finder,
		      const struct tally *tally);
void phrase_finder_free(struct phrase_finder *finder);

#endif
