/* Finds each number of a text, and reads what stands on either side of it. */
#include "core/memory.h"
#include "core/utf8.h"
#include "text/amount/amount.h"
#include "text/amount/amount_words.h"
#include "text/amount/currency.h"
#include "text/amount/numeral.h"
#include "text/words/words.h"

enum { SIGN_SIZE_LIMIT = 14 };

/* One number, while it is read. */
struct reading {
	span before, after; /* what has not been taken as a part of it */
	struct numeral numeral;
	span currency;
	int power;
	bool is_negative, is_unreadable, is_whole, is_in_cents;
};

static span skip_space(span text)
{
	size_t size = numeral_space_size(text);
	return (span){text.data + size, text.size - size};
}

static inline __attribute__((always_inline)) bool drop_end(span *text,
							   const char *end)
{
	bool has_it = span_ends(*text, end);
	text->size -= has_it ? strlen(end) : 0;
	return has_it;
}

static span drop_space(span text)
{
	if (!drop_end(&text, " ") && !drop_end(&text, "\u00A0"))
		drop_end(&text, "\u202F");
	return text;
}

static bool starts_with_digit(span text)
{
	return text.size && numeral_find(span_head(text, 4)) == text.data;
}

static inline span first_character(span text)
{
	const char *at = text.data;
	if (at && text.size)
		utf8_next(&at, span_end(text));
	return span_between(text.data, at);
}

static inline span last_character(span text)
{
	size_t at = text.size - !!text.size;
	while (at && utf8_is_continuation(text.data[at]))
		at--;
	return span_skip(text, at);
}

static inline bool may_be_in_sign(span character)
{
	char byte = *character.data;
	if ((unsigned char)byte < 0x80)
		return ascii_is_letter(byte) || byte == '$' || byte == '.';
	return !numeral_space_size(character) && !starts_with_digit(character);
}

/* Such a character needs no space to stand apart from a word: "€", "円". */
static bool stands_alone(span character)
{
	if (character.size == 1)
		return *character.data == '$';
	return character.size > 2 || !words_has_letter_or_digit(character);
}

/* The currency that a text starts with, or absent. */
static span sign_at_start(span text)
{
	size_t letters = 0;
	while (letters < MINIMUM(text.size, SIGN_SIZE_LIMIT) &&
	       ascii_is_letter(text.data[letters]))
		letters++;
	span rest = span_skip(text, letters);
	while (rest.size && rest.data - text.data < SIGN_SIZE_LIMIT &&
	       may_be_in_sign(first_character(rest)))
		rest = span_skip(rest, first_character(rest).size);
	span sign = span_between(text.data, rest.data);
	if (!sign.size)
		return span_starts(text, ":-") ? span_head(text, 2) : NO_SPAN;
	if (currency_traits(sign) ||
	    (drop_end(&sign, ".") && currency_traits(sign)))
		return sign;
	sign = first_character(sign);
	return stands_alone(sign) && currency_traits(sign) ? sign : NO_SPAN;
}

static span sign_at_end(span text)
{
	span rest = text;
	if (!drop_end(&rest, "/."))
		drop_end(&rest, "/");
	while (rest.size && text.size - rest.size < SIGN_SIZE_LIMIT &&
	       ascii_is_letter(rest.data[rest.size - 1]))
		rest.size--;
	while (rest.size && text.size - rest.size < SIGN_SIZE_LIMIT &&
	       may_be_in_sign(last_character(rest)))
		rest.size -= last_character(rest).size;
	span sign = span_skip(text, rest.size);
	if (!sign.size || currency_traits(sign))
		return sign.size ? sign : NO_SPAN;
	sign = last_character(sign);
	return stands_alone(sign) && currency_traits(sign) ? sign : NO_SPAN;
}

static bool fits_number(span sign, const struct numeral *numeral)
{
	return sign.data && (!(currency_traits(sign) & CURRENCY_IS_AMBIGUOUS) ||
			     numeral->digit_count >= 3);
}

/* Not the hyphen of "F-16" or "10-20", nor the dash of "Kettle - $5". */
static bool take_minus(span *before, bool is_first)
{
	span rest = *before;
	/* An en dash is a minus only where it starts the text. */
	if (!drop_end(&rest, "-") && !drop_end(&rest, "−") &&
	    !(drop_end(&rest, "–") && !rest.size))
		return false;
	span last = last_character(rest);
	if (last.size ? words_has_letter_or_digit(last) || span_is(last, "-")
		      : !is_first)
		return false;
	*before = rest;
	return true;
}

/* ".75" and "$.75", but not "No.75" or "$.750.30". */
static void take_leading_point(struct reading *reading)
{
	span before = reading->before;
	struct numeral *numeral = &reading->numeral;
	if (numeral->group_count > 1 || !drop_end(&before, ".") ||
	    words_has_letter_or_digit(last_character(before)))
		return;
	numeral->groups[1] =
		(struct numeral_group){NUMERAL_CENTS, numeral->groups[0].size};
	numeral->groups[0].size = 0;
	numeral->group_count = 2;
	reading->before = before;
}

static void read_before(struct reading *reading, bool is_first)
{
	take_leading_point(reading);
	reading->is_negative = take_minus(&reading->before, is_first);
	span before = drop_space(reading->before), sign = sign_at_end(before);
	if (!fits_number(sign, &reading->numeral))
		return;
	reading->currency = sign;
	reading->before.size = before.size - sign.size;
	/* "CAD $5" says more than "$5". */
	before = drop_space(reading->before);
	sign = sign_at_end(before);
	if (currency_traits(sign) & CURRENCY_IS_CODE) {
		reading->currency = sign;
		reading->before.size = before.size - sign.size;
	}
	reading->is_negative |= take_minus(&reading->before, is_first);
}

/* "5m" may be metres and "12b" a house, but "£5m" and "5M" are not. */
static void read_power_letter(struct reading *reading)
{
	span after = reading->after;
	if (!after.size || !strchr("kKmMbB", *after.data) ||
	    (after.size > 1 && (ascii_is_alnum(after.data[1]) ||
				span_starts(span_skip(after, 1), "²") ||
				span_starts(span_skip(after, 1), "³") ||
				span_starts(span_skip(after, 1), "č"))))
		return;
	char letter = *after.data;
	reading->after = span_skip(after, 1);
	bool is_money = reading->currency.data ||
			sign_at_start(skip_space(reading->after)).data;
	bool is_sure = is_money || ascii_lower(letter) == 'k' ||
		       letter == 'M' ||
		       (letter == 'B' && reading->numeral.group_count > 1);
	reading->is_unreadable = !is_sure;
	reading->power = ascii_lower(letter) == 'k'   ? 3
			 : ascii_lower(letter) == 'm' ? 6
						      : 9;
}

static void read_power(struct reading *reading)
{
	span after = skip_space(reading->after);
	if (!after.size || !may_be_in_sign(first_character(after)))
		return;
	span rest = span_head(after, 2 * (size_t)SIGN_SIZE_LIMIT);
	span word = words_next(&rest), first = first_character(word);
	if (!word.size || word.data != after.data)
		return;
	/* Chinese, Japanese and Korean put no space after it. */
	reading->power = amount_word_power(word);
	if (!reading->power && first.size > 2) {
		word = first;
		reading->power = amount_word_power(word);
	}
	if (!reading->power) {
		/* The letter may stand with the sign, as in "45 k€". */
		if (word.size == 1 && !sign_at_start(after).data &&
		    sign_at_start(skip_space(span_skip(after, 1))).data &&
		    strchr("kKM", *word.data))
			reading->after = after;
		read_power_letter(reading);
		return;
	}
	reading->after = span_skip(after, word.size);
	/* As in "1,5 Mio. €". */
	if (span_starts(reading->after, ". ") &&
	    sign_at_start(span_skip(reading->after, 2)).data)
		reading->after = span_skip(reading->after, 1);
}

/* Whether the sign in "10 $15.00" or "2 € 9,99" goes with the second number. */
static bool belongs_to_next(const struct reading *reading, span sign, span rest)
{
	span digits = skip_space(rest);
	if (!starts_with_digit(digits))
		return false;
	if (reading->currency.data)
		return true;
	bool touches_next = digits.data == rest.data;
	struct numeral next;
	numeral_take(&next, &digits);
	if (sign.data == reading->after.data ||
	    numeral_has_cents(&reading->numeral) ||
	    span_equal(sign_at_start(skip_space(digits)), sign))
		return span_is(sign, "$") && touches_next;
	return touches_next || numeral_has_cents(&next) ||
	       currency_traits(sign) & CURRENCY_HAS_DECIMAL_POINT;
}

/* Markup has left a gap in "$119. 95", and "35€ 99" is how shops in France
 * write. */
static void read_loose_cents(struct reading *reading, bool follows_sign)
{
	span rest = reading->after;
	if (!follows_sign && !span_starts(rest, ". ") &&
	    !span_starts(rest, ", "))
		return;
	rest = skip_space(span_skip(rest, !follows_sign));
	struct numeral longer = reading->numeral;
	if (!numeral_take_cents(&longer, &rest))
		return;
	span next = first_character(skip_space(rest));
	if (words_has_letter_or_digit(next) || span_is(next, "%") ||
	    currency_traits(next))
		return;
	reading->numeral = longer;
	reading->after = rest;
}

/* "50,-", "1.299,--" and "45.–" have no cents. */
static void read_dash_for_cents(struct reading *reading)
{
	span rest = reading->after;
	if (!span_starts(rest, ",") && !span_starts(rest, "."))
		return;
	rest = span_skip(rest, 1);
	while (span_starts(rest, "-") || span_starts(rest, "–") ||
	       span_starts(rest, "—")) {
		rest = span_skip(rest, first_character(rest).size);
		reading->after = rest;
		reading->is_whole = true;
	}
}

/* "99¢"; and "50p" if that is all, since "24p" may be a rate of frames. */
static bool read_small_coin(struct reading *reading)
{
	span after = skip_space(reading->after);
	bool is_cent = span_starts(after, "¢");
	if (!is_cent &&
	    !(span_is(reading->after, "p") && !reading->before.size &&
	      reading->numeral.digit_count <= 2))
		return false;
	reading->currency = span_of(is_cent ? "$" : "£");
	reading->after = span_skip(after, first_character(after).size);
	return reading->is_in_cents = true;
}

/* "12 dollars and 99 cents" is how a price is put to screen readers. */
static void read_spoken_cents(struct reading *reading)
{
	if (!span_starts(reading->after, " and "))
		return;
	span rest = span_skip(reading->after, strlen(" and "));
	struct numeral longer = reading->numeral;
	if (numeral_take_cents(&longer, &rest) && span_starts(rest, " cents")) {
		reading->numeral = longer;
		reading->after = span_skip(rest, strlen(" cents"));
	}
}

static void read_after(struct reading *reading)
{
	if (reading->currency.size)
		read_loose_cents(reading, false);
	else if (read_small_coin(reading))
		return;
	read_power(reading);
	if (!reading->after.data || !reading->after.size)
		return;
	read_dash_for_cents(reading);
	span after = skip_space(reading->after);
	span sign = sign_at_start(after), rest = span_skip(after, sign.size);
	bool is_code = currency_traits(sign) & CURRENCY_IS_CODE;
	if (!fits_number(sign, &reading->numeral) ||
	    (reading->currency.data && !is_code) || span_is(sign, "R") ||
	    belongs_to_next(reading, sign, rest))
		return;
	bool touches = sign.data == reading->after.data;
	reading->currency = sign;
	reading->after = rest;
	read_spoken_cents(reading);
	if (!reading->power && span_is(sign, "€") &&
	    (touches || !numeral_space_size(rest)))
		read_loose_cents(reading, true);
}

static span dash_at_start(span text)
{
	if (!text.data || !text.size)
		return NO_SPAN;
	if (span_starts(text, "-") || span_starts(text, "~"))
		return span_head(text, 1);
	if (span_starts(text, "–") || span_starts(text, "—") ||
	    span_starts(text, "to "))
		return span_head(text, 3);
	return NO_SPAN;
}

/* The start of "10-20 €" or "$50-70k" shares what follows its end. */
static void read_range(struct reading *reading)
{
	span rest = skip_space(reading->after), dash = dash_at_start(rest);
	if (reading->power || !dash.size)
		return;
	struct reading end = {.after = skip_space(span_skip(rest, dash.size)),
			      .currency = reading->currency};
	if (!starts_with_digit(end.after))
		return;
	numeral_take(&end.numeral, &end.after);
	read_after(&end);
	double low, high;
	if (end.is_unreadable ||
	    !numeral_value(&reading->numeral, 0, 0, &low) ||
	    !numeral_value(&end.numeral, 0, 0, &high) || low >= high)
		return;
	reading->currency = end.currency;
	reading->power = end.power;
}

/* Which of "1.234" and "1,234" is a fraction. Few prices have three decimals.
 */
static char decimal_of(const struct reading *reading, char of_language)
{
	if (reading->is_whole)
		return 0;
	unsigned traits = currency_traits(reading->currency);
	if (!traits || reading->power || traits & CURRENCY_HAS_THOUSANDTHS)
		return of_language ? of_language : '.';
	if (traits & CURRENCY_HAS_DECIMAL_POINT && of_language != ',' &&
	    reading->numeral.groups->size == 1)
		return '.'; /* fuel, and shares */
	return 0;
}

/* Adds the rest of "1億2000万", "3만5000" or "1만 2천원". */
static void add_lesser_parts(struct reading *reading, double *number)
{
	while (reading->power) {
		struct reading part = {.after = skip_space(reading->after),
				       .currency = reading->currency};
		bool is_apart = part.after.data != reading->after.data;
		double value;
		if (!starts_with_digit(part.after))
			return;
		numeral_take(&part.numeral, &part.after);
		read_after(&part);
		bool is_new_number =
			is_apart &&
			(reading->currency.data || reading->power % 4 ||
			 !(part.power || part.currency.data));
		if (part.power >= reading->power || is_new_number ||
		    !numeral_value(&part.numeral, '.', part.power, &value))
			return;
		*number += value;
		*reading = (struct reading){
			reading->before, part.after, reading->numeral,
			part.currency,   part.power, reading->is_negative};
	}
}

static enum amount_label read_label(const struct reading *reading)
{
	if (!reading->currency.data && !numeral_has_cents(&reading->numeral))
		return AMOUNT_UNLABELLED;
	if (reading->is_negative)
		return AMOUNT_ASIDE;
	return amount_label_between(reading->before,
				    skip_space(reading->after));
}

bool amount_next(struct amount_scanner *scanner, struct amount *amount)
{
	for (;;) {
		const char *start = numeral_find(scanner->rest);
		const char *end = span_end(scanner->rest);
		if (!start || start == end)
			return false;
		struct reading reading = {
			span_between(scanner->rest.data, start),
			span_between(start, end)};
		numeral_take(&reading.numeral, &reading.after);
		amount->digits = span_between(start, reading.after.data);
		read_before(&reading, !scanner->has_begun);
		read_after(&reading);
		read_range(&reading);
		bool is_read =
			!reading.is_unreadable &&
			numeral_value(
				&reading.numeral,
				decimal_of(&reading, scanner->locale.decimal),
				reading.power, &amount->number);
		if (is_read)
			add_lesser_parts(&reading, &amount->number);
		scanner->rest = reading.after;
		scanner->has_begun = true;
		scanner->has_unreadable |= !is_read;
		if (!is_read)
			continue;
		amount->number /= reading.is_in_cents ? 100 : 1;
		amount->number *= reading.is_negative ? -1 : 1;
		amount->text = span_between(span_end(reading.before),
					    reading.after.data);
		amount->currency = reading.currency;
		amount->label = read_label(&reading);
		amount->has_cents = numeral_has_cents(&reading.numeral);
		amount->is_percentage =
			span_starts(skip_space(reading.after), "%");
		return true;
	}
}
