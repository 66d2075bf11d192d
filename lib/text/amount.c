#include "text/amount.h"

#include "core/memory.h"
#include "core/record/json.h"
#include "text/words/words.h"

enum { MOST_GROUPS = 12, MOST_DIGITS = 60 };

struct group {
	char separator; /* before it: '.', ',', or ' ' for the other kinds */
	span digits;
};

static span take_digits(span *rest)
{
	size_t size = 0;
	while (size < rest->size && ascii_is_digit(rest->data[size]))
		size++;
	span digits = span_head(*rest, size);
	*rest = span_skip(*rest, size);
	return digits;
}

/* Takes a separator if a digit follows it; otherwise returns 0. */
static char take_separator(span *rest)
{
	static const char separators[][4] = {".", ",",      " ",     "'",
					     "’", "\u00A0", "\u202F"};
	for (size_t i = 0; i < COUNT_OF(separators); i++) {
		size_t size = strlen(separators[i]);
		if (size < rest->size && ascii_is_digit(rest->data[size]) &&
		    span_starts(*rest, separators[i])) {
			*rest = span_skip(*rest, size);
			return i < 2 ? separators[i][0] : ' ';
		}
	}
	return 0;
}

/* Of the doubtful "1.234" and "1,234", the first is a fraction. */
static bool ends_in_fraction(const struct group *groups, size_t count)
{
	const struct group *last = &groups[count - 1];
	if (count == 1 || last->separator == ' ')
		return false;
	if (count > 2)
		return last->separator != last[-1].separator;
	return last->separator == '.' || last->digits.size != 3 ||
	       groups->digits.size > 3 || span_is(groups->digits, "0");
}

static bool join_groups(const struct group *groups, size_t count,
			double *number)
{
	size_t whole = count - ends_in_fraction(groups, count), size = 0;
	char plain[MOST_DIGITS + 2];
	for (size_t i = 0; i < count; i++) {
		span digits = groups[i].digits;
		/* India groups by two, above the thousands. */
		bool fits =
			digits.size == 3 || (digits.size == 2 && i + 1 < whole);
		if ((i && i < whole && !fits) ||
		    size + digits.size > MOST_DIGITS)
			return false;
		if (i == whole)
			plain[size++] = '.';
		memcpy(plain + size, digits.data, digits.size);
		size += digits.size;
	}
	plain[size] = '\0';
	*number = strtod(plain, NULL);
	return true;
}

static size_t find_digit(span text)
{
	size_t at = 0;
	while (at < text.size && !ascii_is_digit(text.data[at]))
		at++;
	return at;
}

static bool is_negative(span before)
{
	if (words_has_letter_or_digit(before))
		return span_ends(before, " -") || span_ends(before, "−");
	return span_find_byte(before, '-') || span_find(before, span_of("−"));
}

/* Whether what stands beside a number is only signs, or names a currency. */
static bool is_unit_of_money(span text)
{
	static const char currencies[] =
		"USD EUR GBP JPY CNY RMB INR CHF CAD AUD NZD HKD SGD SEK NOK "
		"DKK PLN CZK HUF RON RUB UAH BRL MXN ZAR KRW AED R$ US$ A$ AU$ "
		"C$ CA$ NZ$ HK$ S$ MX$ Rs Rs. Rp RM kr kr. zł Kč Ft lei TL руб "
		"руб. грн 円 元 원";
	return !words_has_letter_or_digit(text) ||
	       span_is_among(span_trim(text), currencies);
}

/* Pages put no-break spaces between a number and its currency. */
static span trim_gaps(span text)
{
	static const char gaps[][4] = {"\u00A0", "\u202F"};
	for (size_t i = 0; i < COUNT_OF(gaps); i++) {
		if (span_starts(text, gaps[i]))
			text = span_skip(text, strlen(gaps[i]));
		if (span_ends(text, gaps[i]))
			text.size -= strlen(gaps[i]);
	}
	return text;
}

enum amount_kind amount_read(span text, double *number)
{
	text = span_trim(text);
	size_t start = find_digit(text);
	if (!text.data || start == text.size)
		return AMOUNT_NONE;
	span before = span_head(text, start), rest = span_skip(text, start);

	struct group groups[MOST_GROUPS];
	size_t count = 0;
	char separator = 0;
	if (span_ends(before, ".") && !words_has_letter_or_digit(before)) {
		groups[count++] = (struct group){0, span_of("0")};
		separator = '.';
	}
	do
		groups[count++] = (struct group){separator, take_digits(&rest)};
	while (count < MOST_GROUPS && (separator = take_separator(&rest)));

	if (find_digit(rest) < rest.size) {
		bool has_exponent =
			!json_check(text) && json_number(text, number);
		return has_exponent ? AMOUNT_ALONE : AMOUNT_NONE;
	}
	/* "1.2k" and "3M" are not 1.2 and 3. */
	if ((rest.size && strchr("kKmMbB", *rest.data) &&
	     (rest.size == 1 || !ascii_is_letter(rest.data[1]))) ||
	    !join_groups(groups, count, number))
		return AMOUNT_NONE;
	if (is_negative(before))
		*number = -*number;
	if (!is_unit_of_money(trim_gaps(before)))
		return AMOUNT_IN_WORDS;
	return is_unit_of_money(trim_gaps(rest)) ? AMOUNT_ALONE
						 : AMOUNT_WITH_UNIT;
}
