/* roles.txt as it is compiled, for roles.c. */
#ifndef WASH_ROLE_TABLE_H
#define WASH_ROLE_TABLE_H

#include <endian.h>

#include "core/memory.h"
#include "page/roles/roles.h"

#define ROLE_WORD_SIZE 16
#define ROLE_NEXT_SIZE 12
#define ROLE_KEY_SIZE 4
#define ROLE_SLOT_BITS 12

enum role_entry_flag {
	ROLE_ENTRY_OPEN_START = 1 << 0,
	ROLE_ENTRY_OPEN_END = 1 << 1,
	ROLE_ENTRY_WHOLE_CLASS = 1 << 2,
	ROLE_ENTRY_EXCEPTION = 1 << 3,
	ROLE_ENTRY_LAST = 1 << 4, /* of those that share a slot */
};

struct role_entry {
	char word[ROLE_WORD_SIZE];
	char next[ROLE_NEXT_SIZE]; /* the second word, if there is one */
	uint8_t size, next_size;
	uint8_t role, flags;
};

/*
 * By role_slot(): the first of the entries that may match at the start of a
 * word, and further inside it; or 0.
 */
struct role_table {
	uint16_t starts[1 << ROLE_SLOT_BITS], insides[1 << ROLE_SLOT_BITS];
	bool has_insides;
	/* A bit for each slot that is used: these stay in the cache. */
	uint64_t start_bits[(1 << ROLE_SLOT_BITS) / 64];
	uint64_t inside_bits[(1 << ROLE_SLOT_BITS) / 64];
};

/* Hashes a word's first bytes, whatever their case. Reads four. */
static inline unsigned role_slot(const char *word, size_t size)
{
	uint32_t key;
	memcpy(&key, word, sizeof key);
	key = (le32toh(key) | 0x20202020)
	      << 8 * (ROLE_KEY_SIZE - MINIMUM(size, ROLE_KEY_SIZE));
	return (key ^ key >> 15) * 2654435761U >> (32 - ROLE_SLOT_BITS);
}

#endif
