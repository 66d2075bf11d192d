/* What the words of a page's markup and text say about it, as learned. */
#ifndef WASH_STEMS_H
#define WASH_STEMS_H

#include <stdint.h>

#include "core/span.h"

/* A word's first seven bytes in lower case, under a byte for its source. */
typedef uint64_t stem;

enum stem_source { STEM_NAME = 1, STEM_TEXT, STEM_FIRST, STEM_ADDRESS };

/* Added to the source of a long name: "responsive" is no "response". */
#define STEM_LONG 8
#define STEM_LONG_SIZE 10
#define STEM_LIMIT 32

struct stems {
	stem items[STEM_LIMIT];
	size_t count;
};

/*
 * These add stems while there is room, and read up to 64 bytes past the end.
 * Names, as of classes, part at all but letters and where the case rises.
 */
void stems_add_names(struct stems *stems, span names, enum stem_source source);

/* Takes the opening words; in Chinese and Japanese, pairs of characters. */
void stems_add_text(struct stems *stems, span text);

/* What an element is for. tests/train/body-hints.txt lists their words. */
enum hint {
	HINT_BODY,
	HINT_ARTICLE,
	HINT_MAIN,
	HINT_LEAD,
	HINT_COMMENT,
	HINT_FORUM,
	HINT_RELATED,
	HINT_SHARE,
	HINT_MENU,
	HINT_HEADER,
	HINT_FOOTER,
	HINT_ASIDE,
	HINT_CAPTION,
	HINT_FIGURE,
	HINT_BYLINE,
	HINT_TOPICS,
	HINT_ADVERT,
	HINT_APPEAL,
	HINT_CONSENT,
	HINT_DIALOG,
	HINT_FORM,
	HINT_HIDDEN,
	HINT_QUOTE,
	HINT_CARD,
	HINT_LIST,
	HINT_TABLE,
	HINT_NOSCRIPT,
	HINT_WALL,
	HINT_COUNT
};

/* Log-odds: in 32nds for text, and in 128ths for the page. */
enum weight {
	WEIGHT_BODY,    /* that text is body */
	WEIGHT_INNER,   /* the same, for text that lies amid the body */
	WEIGHT_ARTICLE, /* that the page is an article */
	WEIGHT_FORUM,   /* that it is a discussion */
	WEIGHT_COUNT
};

#define LEXICON_BITS 14
#define LEXICON_SIZE ((1 << LEXICON_BITS) + 1)

struct lexicon_entry {
	uint16_t check;
	uint8_t hint; /* plus one; 0 is none */
	int8_t weights[WEIGHT_COUNT];
};

static inline uint64_t stem_hash(stem word)
{
	return (word ^ word >> 29) * 0x9E3779B97F4A7C15;
}

/* A stem lies in one of two neighbouring slots. Slot 0 stands for the rest. */
static inline uint32_t stem_slot(const struct lexicon_entry *lexicon, stem word)
{
	uint64_t hash = stem_hash(word);
	uint32_t slot = hash >> (64 - LEXICON_BITS);
	uint16_t check = (uint16_t)(hash >> 32) | 1;

	slot += lexicon[slot].check != check;
	return slot & -(uint32_t)(lexicon[slot].check == check);
}

#endif
