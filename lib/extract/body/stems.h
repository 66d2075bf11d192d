/* What the words of a page's markup and text say about it, as learned. */
#ifndef WASH_STEMS_H
#define WASH_STEMS_H

#include <endian.h>
#include <stdint.h>

#include "core/memory.h"
#include "extract/body/page_type.h"
#include "page/roles/roles.h"

/* A word's first seven bytes in lower case, under a byte for its source. */
typedef uint64_t stem;

#define STEM_SIZE 7

enum stem_source { STEM_NAME = 1, STEM_TEXT, STEM_FIRST, STEM_ADDRESS };

/* Added to the source of a long name: "responsive" is no "response". */
#define STEM_LONG 8
#define STEM_LONG_SIZE 10
#define STEM_SOURCE_COUNT (2 * STEM_LONG)
#define STEM_LIMIT 32

struct stems {
	stem items[STEM_LIMIT];
	size_t count;
};

/* Reads eight bytes, whatever the word's size. */
static inline stem stem_at(const char *word, size_t size, unsigned source)
{
	uint64_t bytes;

	memcpy(&bytes, word, sizeof bytes);
	bytes = le64toh(bytes);
	bytes |= (~bytes & 0x8080808080808080) >> 2;
	bytes &= (1ULL << 8 * MINIMUM(size, STEM_SIZE)) - 1;
	return bytes | (uint64_t)source << 8 * STEM_SIZE;
}

static inline unsigned stem_source_of_name(enum stem_source source, size_t size)
{
	return source + (size >= STEM_LONG_SIZE ? STEM_LONG : 0);
}

/* These add stems while there is room, for words from page/roles/word_cutter.h.
 */
void stems_add_words(struct stems *stems, const span *words, size_t count,
		     enum stem_source source);
void stems_add_name(struct stems *stems, span name, enum stem_source source);

/* Takes a text's opening words, and returns their roles. */
role_set stems_add_text(struct stems *stems, span text);

/* Log-odds, in 32nds. */
enum weight {
	WEIGHT_BODY,  /* that text is body */
	WEIGHT_INNER, /* the same, for text that lies amid the body */
	WEIGHT_COUNT
};

#define LEXICON_BITS 15
#define LEXICON_SIZE ((1 << LEXICON_BITS) + 1)
/* PAGE_TYPE_COUNT, rounded up so that a stem's weights add in one step. */
#define LEXICON_TYPE_ROOM 8

struct lexicon_entry {
	uint16_t check;
	int8_t weights[WEIGHT_COUNT];
};

struct stem_lexicon {
	struct lexicon_entry entries[LEXICON_SIZE];
	/*
	 * What a stem says for each page_type. These are read once for a page
	 * and not for each word, so they lie apart.
	 */
	int8_t types[LEXICON_SIZE][LEXICON_TYPE_ROOM];
};

/*
 * Compiled from trained/body_lexicon.txt. Like a model, it may be swapped by
 * training.
 */
extern const struct stem_lexicon *stem_lexicon;

static inline uint64_t stem_hash(stem word)
{
	return (word ^ word >> 29) * 0x9E3779B97F4A7C15;
}

static inline uint32_t stem_home(stem word)
{
	return stem_hash(word) >> (64 - LEXICON_BITS);
}

static inline uint16_t stem_check(stem word)
{
	return (uint16_t)(stem_hash(word) >> 32) | 1;
}

/* A stem lies in one of two neighbouring slots. Slot 0 stands for the rest. */
static inline uint32_t stem_slot(const struct lexicon_entry *lexicon, stem word)
{
	uint32_t slot = stem_home(word);
	uint16_t check = stem_check(word);

	slot += lexicon[slot].check != check;
	return slot & -(uint32_t)(lexicon[slot].check == check);
}

#endif
