#include "extract/products/shop_phrases.h"

#include "core/memory.h"
#include "text/words/lexicon.h"
#include "text/words/words.h"

#include "shop_phrases.inc"

#define CHECK_ORDER(name)                                                      \
	_Static_assert(PHRASE_##name == 1 << LIST_##name,                      \
		       #name " is misplaced");
LEXICON_LISTS(CHECK_ORDER)

unsigned shop_phrase_take(span *text)
{
	char phrase[LEXICON_WORD_LIMIT];
	size_t size = 0;
	unsigned found = 0;
	for (span rest = *text, word; (word = words_next(&rest)).size &&
				      size + word.size < sizeof phrase;) {
		memcpy(phrase + size, word.data, word.size);
		size += word.size;
		unsigned lists = (unsigned)lexicon_find_any_case(
			&lexicon, (span){phrase, size});
		if (lists) {
			found = lists;
			*text = rest;
		}
		phrase[size++] = '-';
	}
	return found;
}
