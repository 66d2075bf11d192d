#include "extract/links/vocabulary.h"

#include "core/memory.h"
#include "text/words/lexicon.h"

#include "news_words.inc"

#define CHECK_ORDER(name)                                                      \
	_Static_assert(VOCABULARY_##name == 1 << LIST_##name,                  \
		       #name " is misplaced");
LEXICON_LISTS(CHECK_ORDER)

unsigned vocabulary_find(span word)
{
	return (unsigned)lexicon_find(&lexicon, hash_span(word));
}
