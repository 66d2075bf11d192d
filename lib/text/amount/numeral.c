#include "text/amount/numeral.h"

#include "core/memory.h"
#include "core/simd.h"
#include "core/utf8.h"

/* Takes a digit off `*rest` and returns its value; or returns -1. */
static int take_digit(span *rest)
{
	/* Arabic, Persian, Devanagari, Bengali, Thai and full width. */
	static const uint32_t zeros[] = {0x660, 0x6F0, 0x966,
					 0x9E6, 0xE50, 0xFF10};
	if (rest->size && (unsigned char)*rest->data < 0x80) {
		int digit =
			ascii_is_digit(*rest->data) ? *rest->data - '0' : -1;
		*rest = span_skip(*rest, digit >= 0);
		return digit;
	}
	const char *at = rest->data;
	uint32_t character = rest->size ? utf8_next(&at, span_end(*rest)) : 0;
	for (size_t i = 0; i < COUNT_OF(zeros) && character >= zeros[i]; i++) {
		if (character - zeros[i] < 10) {
			*rest = span_between(at, span_end(*rest));
			return (int)(character - zeros[i]);
		}
	}
	return -1;
}

const char numeral_raised_digits[10][4] = {"⁰", "¹", "²", "³", "⁴",
					   "⁵", "⁶", "⁷", "⁸", "⁹"};

static int take_raised_digit(span *rest)
{
	if (!rest->size || (unsigned char)*rest->data < 0x80)
		return -1;
	for (int digit = 0; digit < 10; digit++) {
		const char *raised = numeral_raised_digits[digit];
		if (span_starts(*rest, raised)) {
			*rest = span_skip(*rest, strlen(raised));
			return digit;
		}
	}
	return -1;
}

static size_t count_digits(span text, int (*take)(span *))
{
	size_t count = 0;
	while (count <= 3 && take(&text) >= 0)
		count++;
	return count;
}

const char *numeral_find(span text)
{
	while (text.size) {
		/* Digits of other scripts start with 0xD9 or more. */
		bytes16 bytes = simd_load_partial(text.data, text.size, 0);
		unsigned found = simd_mask(((bytes16)(bytes - '0') < 10) |
					   (bytes >= 0xD9));
		span rest = text =
			span_skip(text, found ? __builtin_ctz(found) : 16);
		if (found && take_digit(&rest) >= 0)
			break;
		text = span_skip(text, found != 0);
	}
	return text.data;
}

static void take_group(struct numeral *numeral, char separator, span *rest,
		       int (*take)(span *))
{
	size_t start = numeral->digit_count;
	for (int digit; (digit = take(rest)) >= 0;) {
		if (numeral->digit_count < NUMERAL_DIGIT_LIMIT)
			numeral->digits[numeral->digit_count++] =
				(char)('0' + digit);
		else
			numeral->is_too_long = true;
	}
	if (numeral->group_count < NUMERAL_GROUP_LIMIT)
		numeral->groups[numeral->group_count++] =
			(struct numeral_group){
				separator,
				(uint8_t)(numeral->digit_count - start)};
	else
		numeral->is_too_long = true;
}

size_t numeral_space_size(span text)
{
	if (span_starts(text, " "))
		return 1;
	if (span_starts(text, "\u00A0"))
		return 2;
	return span_starts(text, "\u202F") || span_starts(text, "\u2009") ? 3
									  : 0;
}

static char take_separator(span *rest)
{
	static const struct {
		char text[4], separator;
	} separators[] = {
		{".", NUMERAL_POINT},  {",", NUMERAL_COMMA},
		{"'", NUMERAL_SPACE},  {"’", NUMERAL_SPACE},
		{"٬", NUMERAL_SPACE},  {"٫", NUMERAL_CENTS},
		{"．", NUMERAL_POINT}, {"，", NUMERAL_SPACE},
	};
	size_t space = numeral_space_size(*rest);
	*rest = span_skip(*rest, space);
	for (size_t i = 0; !space && rest->size && i < COUNT_OF(separators);
	     i++) {
		if (*rest->data == *separators[i].text &&
		    span_starts(*rest, separators[i].text)) {
			*rest = span_skip(*rest, strlen(separators[i].text));
			return separators[i].separator;
		}
	}
	return space ? NUMERAL_SPACE : 0;
}

/* In "Size 10 250 g" or "9.99 120 sold", the space is between two numbers. */
static bool continues_thousands(const struct numeral *numeral, span rest)
{
	const struct numeral_group *last =
		&numeral->groups[numeral->group_count - 1];
	return count_digits(rest, take_digit) == 3 && last->size <= 3 &&
	       (numeral->group_count == 1 || last->separator == NUMERAL_SPACE);
}

void numeral_take(struct numeral *numeral, span *rest)
{
	numeral->group_count = numeral->digit_count = 0;
	numeral->is_too_long = false;
	take_group(numeral, 0, rest, take_digit);
	for (;;) {
		span next = *rest;
		char separator = take_separator(&next);
		if (separator == NUMERAL_SPACE
			    ? !continues_thousands(numeral, next)
			    : !separator || !count_digits(next, take_digit))
			break;
		take_group(numeral, separator, &next, take_digit);
		*rest = next;
	}
	span next = span_skip(*rest, span_starts(*rest, ".") ||
					     span_starts(*rest, ","));
	if (!numeral_has_cents(numeral) &&
	    count_digits(next, take_raised_digit) == 2) {
		take_group(numeral, NUMERAL_CENTS, &next, take_raised_digit);
		*rest = next;
	}
}

bool numeral_take_cents(struct numeral *numeral, span *rest)
{
	int (*take)(span *) = count_digits(*rest, take_raised_digit)
				      ? take_raised_digit
				      : take_digit;
	span after = *rest;
	if (numeral_has_cents(numeral) || count_digits(*rest, take) != 2)
		return false;
	take(&after);
	take(&after);
	if (take_separator(&after) && count_digits(after, take_digit))
		return false;
	take_group(numeral, NUMERAL_CENTS, rest, take);
	return true;
}

bool numeral_has_cents(const struct numeral *numeral)
{
	return numeral->group_count > 1 &&
	       numeral->groups[numeral->group_count - 1].size == 2;
}

static bool ends_in_fraction(const struct numeral *numeral, char decimal)
{
	const struct numeral_group *first = numeral->groups;
	const struct numeral_group *last = first + numeral->group_count - 1;
	if (last == first || last->separator == NUMERAL_SPACE)
		return false;
	if (last->separator == NUMERAL_CENTS)
		return true;
	if (last - first > 1)
		return last->separator != last[-1].separator;
	return last->separator == decimal || last->size != 3 ||
	       first->size > 3 || *numeral->digits == '0';
}

bool numeral_value(const struct numeral *numeral, char decimal, int power,
		   double *value)
{
	size_t whole =
		numeral->group_count - ends_in_fraction(numeral, decimal);
	if (numeral->is_too_long)
		return false;
	for (size_t i = 1; i < whole; i++) {
		size_t size = numeral->groups[i].size;
		/* India groups by two, above the thousands. */
		if (size != 3 && (size != 2 || i + 1 == whole))
			return false;
	}
	if (whole < numeral->group_count)
		power -= numeral->groups[whole].size;
	/* Both numbers are exact, so one operation rounds as strtod would. */
	if (numeral->digit_count <= 15 && abs(power) <= 15) {
		double digits = 0, scale = 1;
		for (size_t i = 0; i < numeral->digit_count; i++)
			digits = digits * 10 + (numeral->digits[i] - '0');
		for (int i = 0; i < abs(power); i++)
			scale *= 10;
		*value = power < 0 ? digits / scale : digits * scale;
		return true;
	}
	char plain[NUMERAL_DIGIT_LIMIT + sizeof "e-00"];
	char *to = mempcpy(plain, numeral->digits, numeral->digit_count);
	*to++ = 'e';
	*to++ = power < 0 ? '-' : '+';
	*to++ = (char)('0' + abs(power) / 10);
	*to++ = (char)('0' + abs(power) % 10);
	*to = '\0';
	*value = strtod(plain, NULL);
	return true;
}
