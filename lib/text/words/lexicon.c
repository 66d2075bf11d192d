#include "text/words/lexicon.h"

#include "text/words/character.h"

list_set lexicon_find_any_case(const struct lexicon *lexicon, span word)
{
	char lower[2 * LEXICON_WORD_LIMIT], *to = lower;
	if (!word.size || word.size > LEXICON_WORD_LIMIT)
		return 0;
	for (const char *at = word.data, *end = span_end(word); at < end;) {
		if ((unsigned char)*at < 0x80) {
			*to++ = ascii_lower(*at++);
			continue;
		}
		uint32_t character = utf8_next(&at, end);
		if (character == REPLACEMENT_CHARACTER)
			return 0;
		to += utf8_encode(to, utf8proc_tolower((int32_t)character));
	}
	return lexicon_find(lexicon, hash_span(span_between(lower, to)));
}
