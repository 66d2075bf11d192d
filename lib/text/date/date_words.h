/* The tables that compile/compile_date_words.c makes from words/LANG.txt. */
#ifndef WASH_DATE_WORDS_H
#define WASH_DATE_WORDS_H

#include <stdbool.h>
#include <stdint.h>

/* Each with its key in the files; words/README.md says what they mean. */
#define WORD_KINDS(X)                                                          \
	X(MONTH, "month")                                                      \
	X(PERSIAN_MONTH, "persian-month")                                      \
	X(ROMAN_MONTH, "roman-month")                                          \
	X(WEEKDAY, "weekday")                                                  \
	X(ERA, "era")                                                          \
	X(DAYS_AGO, "days-ago")                                                \
	X(NOW, "now")                                                          \
	X(UNIT, "unit")                                                        \
	X(ONE_UNIT, "one")                                                     \
	X(TWO_UNITS, "two")                                                    \
	X(UNIT_AGO, "unit-ago")                                                \
	X(LAST_UNIT, "last")                                                   \
	X(COUNT, "count")                                                      \
	X(HALF, "half")                                                        \
	X(MINUTES, "minutes")                                                  \
	X(FEW, "few")                                                          \
	X(PREVIOUS, "previous")                                                \
	X(DAY, "day")                                                          \
	X(ABOUT, "about")                                                      \
	X(AGO_BEFORE, "ago-before")                                            \
	X(AGO_AFTER, "ago-after")                                              \
	X(PERIOD, "period")                                                    \
	X(PERIOD_BEFORE, "period-before")                                      \
	X(YEAR_MARK, "year-mark")                                              \
	X(MONTH_MARK, "month-mark")                                            \
	X(MONTH_PREFIX, "month-prefix")                                        \
	X(DAY_MARK, "day-mark")                                                \
	X(HOUR_MARK, "hour-mark")                                              \
	X(MINUTE_MARK, "minute-mark")                                          \
	X(SECOND_MARK, "second-mark")                                          \
	X(OCLOCK, "oclock")                                                    \
	X(AT, "at")                                                            \
	X(FILLER, "filler")                                                    \
	X(ZONE, "zone")                                                        \
	X(PUBLISHED, "published")                                              \
	X(MODIFIED, "modified")                                                \
	X(UNRELATED, "unrelated")                                              \
	X(BYLINE, "byline")                                                    \
	X(TALLY, "tally")                                                      \
	X(NOT_DATE, "not-date")

enum word_kind {
#define X(name, key) WORD_##name,
	WORD_KINDS(X)
#undef X
		WORD_KIND_COUNT
};

/* A set of kinds, with one member. */
#define KIND(name) (1ULL << WORD_##name)

enum time_unit {
	UNIT_SECOND,
	UNIT_MINUTE,
	UNIT_HOUR,
	UNIT_DAY,
	UNIT_WEEK,
	UNIT_MONTH,
	UNIT_YEAR,
};

enum day_period { PERIOD_AM, PERIOD_PM, PERIOD_MIDDAY, PERIOD_NIGHT };

enum field_order {
	ORDER_DAY_FIRST,
	ORDER_BY_REGION,
	ORDER_YEAR_FIRST,        /* and the month before the day */
	ORDER_YEAR_FIRST_OR_DAY, /* 25-03-04, but 4/3/2025 */
};

/* Bit N stands for the Nth language of the table. */
typedef uint64_t language_set;
#define ALL_LANGUAGES (~(language_set)0)

struct date_language {
	char codes[12];   /* two letters each */
	char regions[48]; /* two letters each; the main one first */
	uint8_t order;    /* enum field_order */
	bool dotted;      /* writes "4. March" */
};

/* A word's meanings lie side by side. */
struct date_meaning {
	language_set languages;
	int16_t value;
	uint8_t kind;   /* enum word_kind */
	bool last;      /* of this word */
	bool summer;    /* a zone that keeps North America's summer time */
	char region[2]; /* where a zone's name means this; or zero */
};

/*
 * The words are a trie of folded characters. Its edges are in one hash table,
 * and an edge's slot is the node that it leads to.
 */
#define TRIE_BITS 15
#define TRIE_SLOTS (1U << TRIE_BITS)
#define TRIE_ROOT TRIE_SLOTS

static inline uint32_t trie_edge(uint32_t node, uint32_t character)
{
	return node << 16 | character;
}

/* The edge's slot, or the empty one where it would be. */
static inline uint32_t trie_slot(const uint32_t *edges, uint32_t edge)
{
	uint32_t slot = edge * 0x9E3779B1U >> (32 - TRIE_BITS);
	while (edges[slot] && edges[slot] != edge)
		slot = (slot + 1) % TRIE_SLOTS;
	return slot;
}

/*
 * Folding drops case and accents. Digits and punctuation become ASCII, any
 * currency '$', any other symbol '*', and what is invisible 0.
 */
#define FOLD_TABLE_SIZE 0x2300

static inline uint32_t fold_character(const uint16_t *table, uint32_t c)
{
	if (c < FOLD_TABLE_SIZE)
		return table[c];
	if ((c > 0x3040 && c < 0xA000 && c != U'・') || c == U'〇' ||
	    (c >= 0xAC00 && c < 0xD7A4))
		return c;
	if (c == U'○')
		return U'〇';
	if (c > 0xFF00 && c < 0xFF5F)
		return table[c - 0xFEE0];
	return c == 0x3000 ? ' ' : c == 0xFEFF ? 0 : '*';
}

static inline bool folded_is_letter(uint32_t c)
{
	return c - 'a' < 26 || c >= 0x80;
}

/* What may separate the pieces of one word: "a. m.", "avant-hier". */
static inline bool folded_is_break(uint32_t c)
{
	return c == ' ' || c == '.' || c == '-' || c == '\'';
}

#endif
