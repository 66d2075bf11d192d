/* Whether a record holds the story that was asked for, and when to ask again.
 */
#ifndef WASH_COMPLETENESS_H
#define WASH_COMPLETENESS_H

#include "core/record/kind.h"

/* A text with less may well not be the story. */
#define LEAST_CONFIDENCE 0.5

/* In order: a version never replaces one that is more complete. */
enum completeness {
	/* A wall, no text, `truncated`, `error`, or sent to the front page. */
	STORY_PROVISIONAL,
	STORY_PAYWALLED,
	STORY_WHOLE, /* also any record that is no story */
};

enum completeness completeness_of(struct record *record,
				  const struct record_kind *kind);

/* Whether it is an article in an archive that version 1 wrote. */
bool completeness_is_unstated(const struct record_kind *kind);

/* Whether a redirect led to the front page, or to the one that had the link. */
bool completeness_was_sent_back(struct record *record,
				const struct record_kind *kind);

/* Whether it holds another page in the story's place, title and all. */
bool completeness_is_wrong_page(struct record *record,
				const struct record_kind *kind);

/*
 * Whether a provisional story is worth another try: at once after the first,
 * then ever more rarely, for a week. Times are in Unix seconds.
 */
bool completeness_try_is_due(size_t tries, int64_t first_try, int64_t last_try,
			     int64_t now);

#endif
