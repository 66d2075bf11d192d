#include "page/roles/roles.h"

#include "core/hash.h"
#include "core/simd.h"
#include "page/roles/role_table.h"
#include "page/roles/word_cutter.h"

#include "roles.inc"

#define NAME_SIZE_LIMIT 512
#define NAME_WORD_LIMIT 96
/* Between the two words of an entry, as in "tooltip__text". */
#define JOINT_SIZE_LIMIT 2

/* A word of a text, and the roles that entries have given and denied it. */
struct match {
	span text;
	const span *word, *end;
	role_set given, denied;
	bool needs_context; /* they depend on more than the word */
};

static bool are_in_one_class(const span *word)
{
	for (const char *at = span_end(*word); at < word[1].data; at++)
		if (ascii_is_space(*at))
			return false;
	return true;
}

static bool next_word_fits(const struct match *match,
			   const struct role_entry *entry)
{
	const span *word = match->word;
	if (word + 1 == match->end ||
	    word[1].data - span_end(*word) > JOINT_SIZE_LIMIT)
		return false;
	span next = entry->flags & ROLE_ENTRY_OPEN_END
			    ? span_head(word[1], entry->next_size)
			    : word[1];
	return span_equal_nocase(next, (span){entry->next, entry->next_size}) &&
	       are_in_one_class(word);
}

static bool is_whole_class(span text, const span *first, const span *last)
{
	const char *end = span_end(*last);
	return (first->data == text.data || ascii_is_space(first->data[-1])) &&
	       (end == span_end(text) || ascii_is_space(*end));
}

/* For an entry whose first word is there, with `left` bytes from its start. */
static bool fits(struct match *match, const struct role_entry *entry,
		 size_t left)
{
	bool has_next = entry->next_size;
	if (left > entry->size &&
	    (has_next || !(entry->flags & ROLE_ENTRY_OPEN_END)))
		return false;
	match->needs_context |=
		has_next || entry->flags & ROLE_ENTRY_WHOLE_CLASS;
	if (has_next && !next_word_fits(match, entry))
		return false;
	return !(entry->flags & ROLE_ENTRY_WHOLE_CLASS) ||
	       is_whole_class(match->text, match->word, match->word + has_next);
}

static void try_entries(struct match *match, unsigned first, size_t offset)
{
	size_t left = match->word->size - offset;
	bytes16 bytes = simd_load(match->word->data + offset);
	bytes |= (bytes16)(bytes - 'A' < 26) & 0x20;
	const struct role_entry *entry = &role_entries[first];
	do {
		unsigned differing = simd_mask(bytes != simd_load(entry->word));
		if (left < entry->size ||
		    differing & ((1U << entry->size) - 1) ||
		    !fits(match, entry, left))
			continue;
		if (entry->flags & ROLE_ENTRY_EXCEPTION)
			match->denied |= (role_set)1 << entry->role;
		else
			match->given |= (role_set)1 << entry->role;
	} while (!(entry++->flags & ROLE_ENTRY_LAST));
}

static bool is_used(const uint64_t *bits, unsigned slot)
{
	return bits[slot / 64] >> slot % 64 & 1;
}

static role_set match_word(enum role_part part, struct match *match)
{
	const struct role_table *table = &role_tables[part];
	span word = *match->word;
	unsigned start = role_slot(word.data, word.size);
	match->given = match->denied = 0;
	match->needs_context = false;
	if (is_used(table->start_bits, start))
		try_entries(match, table->starts[start], 0);
	for (size_t i = 1; table->has_insides && i + ROLE_KEY_SIZE <= word.size;
	     i++) {
		unsigned slot = role_slot(word.data + i, ROLE_KEY_SIZE);
		if (is_used(table->inside_bits, slot))
			try_entries(match, table->insides[slot], i);
	}
	return match->given & ~match->denied;
}

static void skip_qualified(struct match *match)
{
	while (match->word + 1 < match->end && are_in_one_class(match->word))
		match->word++;
}

static role_set roles_of_words(enum role_part part, span text,
			       const span *words, size_t count)
{
	struct match match = {text, words, words + count};
	role_set roles = 0;
	for (; match.word < match.end; match.word++) {
		role_set own = match_word(part, &match);
		roles |= own;
		if ((part == PART_ROLE && own & ROLE(QUALIFIER)) ||
		    (part == PART_SHOP_ROLE && own & SHOP_ROLE(QUALIFIER)))
			skip_qualified(&match);
	}
	return roles;
}

role_set roles_of_cut_name(enum role_part part, const span *words, size_t count)
{
	return count ? roles_of_words(part,
				      span_between(words->data,
						   span_end(words[count - 1])),
				      words, count)
		     : 0;
}

/* Running text has too many words to search inside each. */
role_set roles_of_text(span text, const span *words, size_t count)
{
	const struct role_table *table = &role_tables[PART_TEXT_ROLE];
	struct match match = {text, words, words + count};
	for (const span *word = words; word < words + count; word++) {
		unsigned slot = role_slot(word->data, word->size);
		if (is_used(table->start_bits, slot)) {
			match.word = word;
			try_entries(&match, table->starts[slot], 0);
		}
	}
	return match.given;
}

/* Of a word of ASCII letters, up to 16, whatever their case. */
static inline uint64_t hash_word(span word)
{
	const bytes16 places = {0, 1, 2,  3,  4,  5,  6,  7,
				8, 9, 10, 11, 12, 13, 14, 15};
	bytes16 bytes = (simd_load(word.data) | 0x20) &
			(bytes16)(places < (uint8_t)word.size);
	uint64_t halves[2];
	memcpy(halves, &bytes, sizeof halves);
	uint64_t hash = halves[1] * 0xD6E8FEB86659FD93;
	return (halves[0] ^ hash ^ hash >> 32) * 0x9E3779B97F4A7C15;
}

role_set roles_of_element_name(struct role_cache *cache, span text,
			       const span *words, size_t count)
{
	struct match match = {text, words, words + count};
	role_set roles = 0;
	for (; match.word < match.end; match.word++) {
		uint64_t hash = hash_word(*match.word);
		struct role_cache_slot *slot =
			&cache->slots[hash >> (64 - ROLE_CACHE_BITS)];
		bool is_short = match.word->size <= sizeof(bytes16);
		role_set own = slot->roles;
		if (slot->hash != hash || !is_short) {
			own = match_word(PART_ROLE, &match);
			if (is_short && !match.needs_context)
				*slot = (struct role_cache_slot){hash, own};
		}
		roles |= own;
		if (own & ROLE(QUALIFIER))
			skip_qualified(&match);
	}
	return roles;
}

role_set roles_of_word(enum role_part part, span word)
{
	char padded[2 * ROLE_WORD_SIZE] = {0};
	if (!word.size || word.size > ROLE_WORD_SIZE)
		return 0;
	word.data = memcpy(padded, word.data, word.size);
	return roles_of_words(part, word, &word, 1);
}

static role_set cut_and_match(enum role_part part, span name)
{
	char padded[NAME_SIZE_LIMIT + WORD_CUTTER_PADDING];
	span words[NAME_WORD_LIMIT];
	memset(mempcpy(padded, name.data, name.size), 0, WORD_CUTTER_PADDING);
	name.data = padded;
	return roles_of_words(part, name, words,
			      word_cutter_name(name, words, COUNT_OF(words)));
}

role_set roles_of_name(enum role_part part, span name)
{
	/* A page has few classes and keys, and repeats them; but not its URLs.
	 */
	static _Thread_local struct role_cache_slot cache[1024];
	if (!name.size)
		return 0;
	name = span_head(name, NAME_SIZE_LIMIT);
	if (part == PART_URL_ROLE)
		return cut_and_match(part, name);
	uint64_t hash = hash_span(name) + part;
	struct role_cache_slot *slot = &cache[hash % COUNT_OF(cache)];
	if (slot->hash != hash)
		*slot = (struct role_cache_slot){hash,
						 cut_and_match(part, name)};
	return slot->roles;
}

void roles_prefetch(const struct role_cache *cache)
{
	memory_prefetch(cache, sizeof *cache);
	memory_prefetch(role_entries, sizeof role_entries);
	memory_prefetch(&role_tables[PART_ROLE], sizeof *role_tables);
}
