#include "text/words/rarity.h"

#include "core/memory.h"
#include "text/words/lexicon.h"

#include "common_words.inc"

static bool is_number(span word)
{
	for (size_t i = 0; i < word.size; i++)
		if (ascii_is_letter(word.data[i]) || word.data[i] & 0x80)
			return false;
	return true;
}

unsigned word_rarity(span word)
{
	if (is_number(word))
		return 0;
	list_set levels = lexicon_find(&lexicon, hash_span(word));
	return RARITY_OF_COMMONEST +
	       (unsigned)__builtin_ctzll(levels | 1 << LEXICON_LIST_COUNT);
}
