/*
 * Whether a text is fit for a corpus, by rules of the kinds that Gopher, C4 and
 * FineWeb use. wash-keywords(1) states each threshold.
 */
#ifndef WASH_QUALITY_H
#define WASH_QUALITY_H

#include "core/numbering.h"
#include "text/words/words.h"

struct spelling {
	uint32_t count;
	bool is_stop, is_topic;
};

/* One thread's own. Zero is ready. */
struct quality {
	size_t words;
	unsigned flaws; /* a bit for each rule */

	struct word_reader reader;
	struct numbering lines, runs, spellings;
	VECTOR(struct spelling) counts;
};

/* `language` is the tag that the text came with, or absent. */
void quality_judge(struct quality *quality, span text, span language);

/* Adds the names of the flaws, as a JSON list. */
void quality_add_flaws(struct buffer *out, const struct quality *quality);
void quality_free(struct quality *quality);

#endif
