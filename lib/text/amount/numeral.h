/* The digits and separators of one number. */
#ifndef WASH_NUMERAL_H
#define WASH_NUMERAL_H

#include "core/span.h"

enum { NUMERAL_GROUP_LIMIT = 12, NUMERAL_DIGIT_LIMIT = 60 };

/* Before a group of digits. */
enum numeral_separator {
	NUMERAL_POINT = '.',
	NUMERAL_COMMA = ',',
	NUMERAL_SPACE = ' ', /* or an apostrophe: only ever between thousands */
	NUMERAL_CENTS = '^', /* only ever before a fraction */
};

struct numeral {
	struct numeral_group {
		char separator;
		uint8_t size;
	} groups[NUMERAL_GROUP_LIMIT];
	char digits[NUMERAL_DIGIT_LIMIT]; /* in ASCII, whatever the script */
	size_t group_count, digit_count;
	bool is_too_long;
};

extern const char numeral_raised_digits[10][4];

/* Where the first digit is, in any script; the text's end if there is none. */
const char *numeral_find(span text);

/* Takes a number off `*rest`, which starts with a digit. */
void numeral_take(struct numeral *numeral, span *rest);

/* Takes exactly two digits that end a number, as its cents, if they are next.
 */
bool numeral_take_cents(struct numeral *numeral, span *rest);

/* Whether its last group has two digits, and is a fraction. */
bool numeral_has_cents(const struct numeral *numeral);

/*
 * The value times a power of ten. `decimal` is the separator, if any, that
 * starts a fraction in "1.234" and "1,234". False for such as "1.2.3".
 */
bool numeral_value(const struct numeral *numeral, char decimal, int power,
		   double *value);

/* The size of the space, no-break or thin space at the start of a text, or 0.
 */
size_t numeral_space_size(span text);

#endif
