/* The lists of amount_words.txt. Only this folder needs them. */
#ifndef WASH_AMOUNT_WORDS_H
#define WASH_AMOUNT_WORDS_H

#include "core/span.h"

/* In the order of the file. */
enum {
	AMOUNT_WORD_CURRENT = 1 << 0,
	AMOUNT_WORD_FORMER = 1 << 1,
	AMOUNT_WORD_ASIDE = 1 << 2,
	AMOUNT_WORD_ASIDE_AFTER = 1 << 3,
	AMOUNT_WORD_MEASURE = 1 << 4,
	AMOUNT_WORD_PER = 1 << 5,
	AMOUNT_WORD_PRICE = 1 << 6,
	AMOUNT_WORD_FREE = 1 << 7,
	AMOUNT_WORD_THOUSAND = 1 << 8,
	AMOUNT_WORD_TEN_THOUSAND = 1 << 9,
	AMOUNT_WORD_HUNDRED_THOUSAND = 1 << 10,
	AMOUNT_WORD_MILLION = 1 << 11,
	AMOUNT_WORD_TEN_MILLION = 1 << 12,
	AMOUNT_WORD_HUNDRED_MILLION = 1 << 13,
	AMOUNT_WORD_BILLION = 1 << 14,
	AMOUNT_WORD_TRILLION = 1 << 15,
	AMOUNT_WORD_DECIMAL_COMMA = 1 << 16,
	AMOUNT_WORD_DECIMAL_POINT = 1 << 17,
};

/* The lists that hold a word, in any case. */
unsigned amount_word_lists(span word);

/* The power of ten that a word such as "million" stands for, or 0. */
int amount_word_power(span word);

#endif
