/* The lists of vocabulary.txt. */
#ifndef WASH_NEWS_VOCABULARY_H
#define WASH_NEWS_VOCABULARY_H

#include "base/span.h"

/* In the order of the file. */
enum {
	WORD_LISTING = 1 << 0,
	WORD_COLLECTION = 1 << 1,
	WORD_SERVICE = 1 << 2,
	WORD_UTILITY = 1 << 3,
	WORD_FILLER = 1 << 4,
	WORD_COMMERCE = 1 << 5,
	WORD_STORY = 1 << 6,
	WORD_SECTION = 1 << 7,
	WORD_INDEX = 1 << 8,
	WORD_PAGER = 1 << 9,
	WORD_MONTH = 1 << 10,
	WORD_PAGE_ENDING = 1 << 11,
	WORD_FILE_ENDING = 1 << 12,
	WORD_STORY_PARAMETER = 1 << 13,
	WORD_CONJUNCTION = 1 << 14,
	WORD_MORE_TEXT = 1 << 15,
	WORD_BAD_NAME = 1 << 16,
	WORD_BAD_DOMAIN = 1 << 17,
	WORD_SIDE_HOST = 1 << 18,
	WORD_ARTICLES = 1 << 19,
	WORD_FEED = 1 << 20,
	WORD_PITCH_TEXT = 1 << 21,
};

/* The lists that hold a word in lower case. */
unsigned vocabulary_find(span word);

/* "article" does; "news" and "archives" may also name a list. */
static inline bool vocabulary_names_one_story(unsigned lists)
{
	return (lists & (WORD_STORY | WORD_SECTION | WORD_INDEX)) == WORD_STORY;
}

#endif
