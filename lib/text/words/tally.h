/* Words with their counts, and the forms in which they are written. */
#ifndef WASH_TALLY_H
#define WASH_TALLY_H

#include "core/buffer.h"
#include "core/table.h"

/* Zero is empty. */
struct tally {
	struct table words; /* a value is a count; 0 leaves the word out */
	VECTOR(const struct table_entry *) listed;
};

/* Lists all words in order of first appearance. */
void tally_list(struct tally *tally);

/* Lists the most frequent words first; of equals, the one that came first. */
void tally_list_top(struct tally *tally, size_t limit);

/* Adds the listed words as [{"word":…,"count":…},…]. */
void tally_add_json(struct buffer *out, const struct tally *tally);

/* Adds a chart of the listed words for a terminal, once they are ranked. */
void tally_add_bars(struct buffer *out, const struct tally *tally, bool colour);

/* Carries the counts of one thread to the tally of another. */
void tally_pack(struct buffer *out, const struct tally *tally);
void tally_merge(struct tally *tally, span packed);

void tally_free(struct tally *tally);

#endif
