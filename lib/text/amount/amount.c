/* Which of a text's amounts it means, and how plainly. */
#include "text/amount/amount.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/record/json.h"
#include "text/amount/amount_words.h"
#include "text/amount/currency.h"
#include "text/date/locale.h"
#include "text/words/language.h"
#include "text/words/words.h"

/* `mark` is '.' for a country, and '@' for a language. */
static unsigned lists_of_code(char mark, const char *code)
{
	const char key[] = {mark, code[0], code[1]};
	return code[2] ? 0 : amount_word_lists((span){key, sizeof key});
}

struct amount_locale amount_locale_of(span language, span url)
{
	if (!language.size && !url.size)
		return (struct amount_locale){0};
	struct language known = language_of_tag(language);
	struct date_locale place =
		date_locale_of(&(struct date_context){language, url});
	if (!*known.code)
		return (struct amount_locale){
			*place.domain && lists_of_code('.', place.domain) &
						 AMOUNT_WORD_DECIMAL_COMMA
				? ','
				: 0};
	bool has_comma =
		lists_of_code('@', known.code) & AMOUNT_WORD_DECIMAL_COMMA &&
		!(lists_of_code('.', place.region) & AMOUNT_WORD_DECIMAL_POINT);
	return (struct amount_locale){has_comma ? ',' : '.'};
}

static bool is_same_currency(span a, span b)
{
	static const struct currency_hints none = {0};
	return span_equal(a, b) ||
	       span_equal(currency_code(a, &none), currency_code(b, &none));
}

/* Whether a text has no words but such as "from" and "sale price". */
static bool is_only_label(span text)
{
	for (span word; (word = words_next(&text)).size;)
		if (!amount_word_lists(word))
			return false;
	return true;
}

static span text_between(span text, const struct amount *left,
			 const struct amount *right)
{
	return span_between(left ? span_end(left->text) : text.data,
			    right ? right->text.data : span_end(text));
}

bool amount_are_rivals(const struct amount *earlier, const struct amount *later)
{
	enum { FURTHEST = 64 };
	span between = span_between(earlier->text.data + earlier->text.size,
				    later->text.data);
	return earlier->label == later->label && earlier->number &&
	       later->number && between.size <= FURTHEST &&
	       is_same_currency(earlier->currency, later->currency) &&
	       !span_find_byte(between, '(') && is_only_label(between);
}

/* Whether `later` is likelier than `best` to be what a buyer pays. */
static bool replaces(const struct amount *later, const struct amount *previous,
		     const struct amount *best)
{
	if (!later->currency.data || !best->currency.data)
		return later->currency.data;
	/* Templates show a zero where there is no second price. */
	if (!later->number != !best->number)
		return later->number && later->label != AMOUNT_ASIDE;
	if (later->label != best->label)
		return later->label < best->label;
	return later->number < best->number &&
	       amount_are_rivals(previous, later);
}

static enum amount_kind kind_of(span text, const struct amount *first,
				const struct amount *best, bool is_single)
{
	span before = text_between(text, NULL, first);
	if (!is_single && !best->currency.data)
		return AMOUNT_AMONG_OTHERS;
	if (words_has_letter_or_digit(before))
		return best->currency.data && is_only_label(before)
			       ? AMOUNT_WITH_UNIT
			       : AMOUNT_IN_WORDS;
	return words_has_letter_or_digit(text_between(text, first, NULL))
		       ? AMOUNT_WITH_UNIT
		       : AMOUNT_ALONE;
}

static bool says_free(span text)
{
	return text.size < 16 &&
	       amount_word_lists(words_next(&text)) & AMOUNT_WORD_FREE &&
	       !words_has_letter_or_digit(text);
}

/* As in "1.5e3". */
static bool read_exponent(span text, struct amount *amount)
{
	*amount = (struct amount){.text = text, .digits = text};
	return !json_check(text) && json_number(text, &amount->number) &&
	       isfinite(amount->number);
}

/* Most values are as plain as "12" or "$19.99", and mean the same anywhere. */
static bool read_plain(span text, struct amount *amount)
{
	enum { LONGEST = 12 };
	size_t sign = span_starts(text, "$")   ? 1
		      : span_starts(text, "£") ? 2
		      : span_starts(text, "€") ? 3
					       : 0;
	span digits = span_skip(text, sign);
	if (!digits.size || digits.size > LONGEST)
		return false;
	bool has_cents = digits.size > 3 && digits.data[digits.size - 3] == '.';
	int64_t number = 0;
	for (size_t i = 0; i < digits.size; i++) {
		if (ascii_is_digit(digits.data[i]))
			number = number * 10 + (digits.data[i] - '0');
		else if (!has_cents || i != digits.size - 3)
			return false;
	}
	*amount = (struct amount){
		.number = (double)number / (has_cents ? 100 : 1),
		.text = text,
		.digits = digits,
		.currency = sign ? span_head(text, sign) : NO_SPAN,
		.has_cents = has_cents};
	return true;
}

enum amount_kind amount_read(span text, const struct amount_locale *locale,
			     struct amount *amount)
{
	text = span_trim(text);
	if (read_plain(text, amount))
		return AMOUNT_ALONE;
	struct amount_scanner scanner = {text};
	struct amount first, last, next;
	if (locale)
		scanner.locale = *locale;
	if (!amount_next(&scanner, &first)) {
		*amount = (struct amount){.text = text};
		return says_free(text) ? AMOUNT_IN_WORDS : AMOUNT_NONE;
	}
	bool is_single = true, follows_unreadable = scanner.has_unreadable;
	for (*amount = last = first; amount_next(&scanner, &next);
	     last = next) {
		if (replaces(&next, &last, amount))
			*amount = next;
		is_single = false;
	}
	if (follows_unreadable && !amount->currency.data)
		return AMOUNT_NONE;
	if (!is_single && read_exponent(text, &next)) {
		*amount = next;
		return AMOUNT_ALONE;
	}
	return kind_of(text, &first, amount,
		       is_single && !scanner.has_unreadable);
}

void amount_add_json(struct buffer *out, double number)
{
	if (fabs(number) <= 0x1p53 && number == (double)(int64_t)number) {
		buffer_add_integer(out, (int64_t)number);
		return;
	}
	char text[32];
	snprintf(text, sizeof text, "%.15g", number);
	if (strtod(text, NULL) != number)
		snprintf(text, sizeof text, "%.17g", number);
	buffer_add_string(out, text);
}
