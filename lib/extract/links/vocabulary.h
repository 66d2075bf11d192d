/* The lists of vocabulary.txt. */
#ifndef WASH_VOCABULARY_H
#define WASH_VOCABULARY_H

#include "core/span.h"

/* In the order of the file. */
enum {
	VOCABULARY_LISTING = 1 << 0,
	VOCABULARY_COLLECTION = 1 << 1,
	VOCABULARY_SERVICE = 1 << 2,
	VOCABULARY_UTILITY = 1 << 3,
	VOCABULARY_FILLER = 1 << 4,
	VOCABULARY_COMMERCE = 1 << 5,
	VOCABULARY_STORY = 1 << 6,
	VOCABULARY_SECTION = 1 << 7,
	VOCABULARY_INDEX = 1 << 8,
	VOCABULARY_PAGER = 1 << 9,
	VOCABULARY_PAGE_ENDING = 1 << 10,
	VOCABULARY_FILE_ENDING = 1 << 11,
	VOCABULARY_STORY_PARAMETER = 1 << 12,
	VOCABULARY_CONJUNCTION = 1 << 13,
	VOCABULARY_MORE_TEXT = 1 << 14,
	VOCABULARY_BAD_NAME = 1 << 15,
	VOCABULARY_BAD_DOMAIN = 1 << 16,
	VOCABULARY_SIDE_HOST = 1 << 17,
	VOCABULARY_ARTICLES = 1 << 18,
	VOCABULARY_FEED = 1 << 19,
	VOCABULARY_PITCH_TEXT = 1 << 20,
	VOCABULARY_ACTION = 1 << 21,
};

/* The lists that hold a word in lower case. */
unsigned vocabulary_find(span word);

/* "article" does; "news" and "archives" may also name a list. */
static inline bool vocabulary_names_one_story(unsigned lists)
{
	return (lists & (VOCABULARY_STORY | VOCABULARY_SECTION |
			 VOCABULARY_INDEX)) == VOCABULARY_STORY;
}

#endif
