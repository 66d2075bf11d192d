/*
 * Word lists, compiled into a constant hash table that costs nothing at start.
 * compile/compile_lexicon.c makes the table from text files.
 */
#ifndef WASH_LEXICON_H
#define WASH_LEXICON_H

#include "core/hash.h"

/* A set of a lexicon's lists, with a bit for each. */
typedef uint64_t list_set;

#define LEXICON_SET_BITS 16

struct lexicon {
	/*
	 * A word's hash, with the number of its set in place of the low bits.
	 * The 48 bits that are left stand for the word. 0 is free.
	 */
	const uint64_t *slots;
	size_t slot_count;
	const list_set *sets;
};

static inline size_t lexicon_slot(const struct lexicon *lexicon, uint64_t hash)
{
	for (size_t i = hash;; i++) {
		i &= lexicon->slot_count - 1;
		uint64_t slot = lexicon->slots[i];
		if (!slot || !((slot ^ hash) >> LEXICON_SET_BITS))
			return i;
	}
}

/* The lists that hold the word with this hash_span. */
static inline list_set lexicon_find(const struct lexicon *lexicon,
				    uint64_t hash)
{
	uint64_t slot = lexicon->slots[lexicon_slot(lexicon, hash)];
	return lexicon->sets[slot & ((1 << LEXICON_SET_BITS) - 1)];
}

#define LEXICON_WORD_LIMIT 48

/* For lists in lower case. A word of more bytes than the limit is in none. */
list_set lexicon_find_any_case(const struct lexicon *lexicon, span word);

#endif
