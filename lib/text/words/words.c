#include "text/words/words.h"

#include "text/words/character.h"

bool words_has_letter_or_digit(span text)
{
	for (const char *at = text.data, *end = span_end(text); at != end;)
		if (character_class(utf8_next(&at, end)) <= CHARACTER_UNSPACED)
			return true;
	return false;
}

static bool is_hebrew(uint32_t c)
{
	return character_in(c, U'א', U'ת');
}

/* Whether a word goes on past a sign, which `rest` follows. */
static bool sign_joins(uint32_t before, bool after_initial, uint32_t sign,
		       span rest)
{
	if (sign == ' ' || !rest.size || rest.data[0] == ' ')
		return false;
	const char *at = rest.data, *end = span_end(rest);
	uint32_t after = utf8_next(&at, end);
	enum character_class class = character_class(after);
	if (class > CHARACTER_DIGIT)
		return false;
	if (character_is_apostrophe(sign))
		return true;
	if (class == CHARACTER_DIGIT)
		return character_class(before) == CHARACTER_DIGIT &&
		       (sign == '.' || sign == ',' || sign == U'٫' ||
			sign == U'٬' || sign == U'．');
	if (sign == '.')
		return after_initial &&
		       (at == end ||
			character_class(utf8_next(&at, end)) > CHARACTER_MARK);
	if (sign == U'·')
		return (before | 0x20) == 'l' && (after | 0x20) == 'l';
	return (sign == '"' || sign == U'״' || sign == U'׳') &&
	       is_hebrew(before) && is_hebrew(after);
}

/* `last` is the word's first character, and `at` follows it. */
static const char *find_word_end(const char *at, const char *end, uint32_t last)
{
	const char *word_end = at;
	size_t run = 1; /* of characters since the last sign */
	while (at != end) {
		uint32_t c = utf8_next(&at, end);
		enum character_class class = character_class(c);
		if (class <= CHARACTER_DIGIT || class == CHARACTER_MARK) {
			word_end = at;
			last = c;
			run++;
		} else if (class != CHARACTER_INVISIBLE) {
			bool initial = run == 1 && !ascii_is_digit((char)last);
			if (!sign_joins(last, initial, c,
					span_between(at, end)))
				break;
			run = 0;
		}
	}
	return word_end;
}

static const char *find_run_end(const char *at, const char *end)
{
	for (const char *next = at; at != end; at = next) {
		enum character_class class =
			character_class(character_next(&next, end));
		if (class != CHARACTER_UNSPACED && class != CHARACTER_MARK)
			break;
	}
	return at;
}

span words_take(span *rest, bool *unspaced)
{
	const char *at = rest->data, *end = span_end(*rest);
	while (at != end) {
		const char *start = at;
		uint32_t first = utf8_next(&at, end);
		enum character_class class = character_class(first);
		if (class > CHARACTER_UNSPACED)
			continue;
		*unspaced = class == CHARACTER_UNSPACED;
		at = *unspaced ? find_run_end(at, end)
			       : find_word_end(at, end, first);
		*rest = span_between(at, end);
		return span_between(start, at);
	}
	return *rest = (span){end, 0};
}

span words_next(span *rest)
{
	bool unspaced;
	return words_take(rest, &unspaced);
}

double words_share(span name, span text)
{
	enum { WORD_LIMIT = 12, TEXT_LIMIT = 300 };
	int count = 0, found = 0;
	for (span word; count < WORD_LIMIT && (word = words_next(&name)).size;
	     count++) {
		span rest = span_head(text, TEXT_LIMIT), other;
		while ((other = words_next(&rest)).size &&
		       !span_equal_nocase(word, other))
			continue;
		found += other.size > 0;
	}
	return count ? (double)found / count : 0;
}
