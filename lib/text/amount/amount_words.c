#include "text/amount/amount_words.h"

#include "core/memory.h"
#include "text/words/lexicon.h"
#include "text/words/words.h"

#include "amount_words.inc"

#define CHECK_ORDER(name)                                                      \
	_Static_assert(AMOUNT_WORD_##name == 1 << LIST_##name,                 \
		       #name " is misplaced");
LEXICON_LISTS(CHECK_ORDER)

unsigned amount_word_lists(span word)
{
	return (unsigned)lexicon_find_any_case(&lexicon, word);
}

int amount_word_power(span word)
{
	static const int powers[] = {3, 4, 5, 6, 7, 8, 9, 12};
	unsigned lists = amount_word_lists(word) / AMOUNT_WORD_THOUSAND;
	for (size_t i = 0; i < COUNT_OF(powers); i++)
		if (lists >> i & 1)
			return powers[i];
	return 0;
}
