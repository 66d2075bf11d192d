#include "text/amount/currency.h"

#include "core/memory.h"
#include "text/date/locale.h"
#include "text/words/language.h"
#include "text/words/lexicon.h"

#include "currencies.inc"

#define AS_NAME(name) #name,
static const char *const list_names[] = {LEXICON_LISTS(AS_NAME)};

#define LIST(name) ((list_set)1 << LIST_##name)
#define NO_CURRENCY (LIST(CODE) | LIST(AMBIGUOUS) | LIST(THOUSANDTHS))

static list_set lists_of(span word)
{
	return lexicon_find(&lexicon, hash_span(word));
}

unsigned currency_traits(span sign)
{
	/* In currencies.txt, these marks start countries and languages. */
	if (!sign.size || *sign.data == '.' || *sign.data == '@')
		return 0;
	list_set lists = lists_of(sign);
	if (!lists)
		return 0;
	return CURRENCY_KNOWN | (lists & LIST(CODE) ? CURRENCY_IS_CODE : 0) |
	       (lists & LIST(AMBIGUOUS) ? CURRENCY_IS_AMBIGUOUS : 0) |
	       (lists & LIST(THOUSANDTHS) ? CURRENCY_HAS_THOUSANDTHS : 0) |
	       (lists & (LIST(USD) | LIST(GBP)) || span_is(sign, "USD") ||
				span_is(sign, "GBP")
			? CURRENCY_HAS_DECIMAL_POINT
			: 0);
}

/* `mark` is '.' for a country, and '@' for a language. */
static list_set used_in(char mark, const char *code)
{
	if (!code[0] || code[2])
		return 0;
	const char key[] = {mark, ascii_lower(code[0]), ascii_lower(code[1])};
	return lists_of((span){key, sizeof key});
}

static list_set likeliest(list_set lists, const struct currency_hints *hints)
{
	for (list_set rest = lists; rest; rest &= rest - 1)
		if (span_is(hints->declared, list_names[__builtin_ctzll(rest)]))
			return rest;
	struct date_locale place = date_locale_of(
		&(struct date_context){hints->language, hints->url});
	/* Templates say "en-US" wherever they are, so the domain comes first.
	 */
	const list_set local[] = {
		used_in('.', place.domain), used_in('.', place.region),
		used_in('@', language_of_tag(hints->language).code)};
	for (size_t i = 0; i < COUNT_OF(local); i++)
		if (lists & local[i])
			return lists & local[i];
	return lists;
}

span currency_code(span sign, const struct currency_hints *hints)
{
	unsigned traits = currency_traits(sign);
	if (!traits || traits & CURRENCY_IS_CODE)
		return traits ? sign : NO_SPAN;
	list_set lists = lists_of(sign) & ~NO_CURRENCY;
	if (lists & (lists - 1))
		lists = likeliest(lists, hints);
	return span_of(list_names[__builtin_ctzll(lists)]);
}
