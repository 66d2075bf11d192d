/* Numbers as pages write them: "$1,299.00", "12,50 €", "1.2k", "87 points". */
#ifndef WASH_AMOUNT_H
#define WASH_AMOUNT_H

#include "core/buffer.h"

/* What settles "1.234" and "1,234". Zero knows nothing. */
struct amount_locale {
	char decimal; /* '.', ',' or 0 */
};

/* By a tag such as "de-CH", or else by the URL's domain. Either may be absent.
 */
struct amount_locale amount_locale_of(span language, span url);

/* What a whole text is. The later, the surer that it is meant as a number. */
enum amount_kind {
	AMOUNT_NONE,
	AMOUNT_AMONG_OTHERS, /* "3 of 5", or a date: the first is given */
	AMOUNT_IN_WORDS,     /* "only 3 left" */
	AMOUNT_WITH_UNIT,    /* "87 points", "From $5", "$30.00 $15.00" */
	AMOUNT_ALONE,        /* with no more than signs, or a currency */
};

/* What the words beside a price call it. The earlier, the likelier to be paid.
 */
enum amount_label {
	AMOUNT_UNLABELLED,
	AMOUNT_RATE,   /* by weight, or by the month */
	AMOUNT_FORMER, /* "was", "RRP" */
	AMOUNT_ASIDE,  /* a saving, postage, a surcharge */
};

/* The label of a price that stands between these two texts. */
enum amount_label amount_label_between(span before, span after);

struct amount {
	double number;
	span text;     /* the number as written, with its currency */
	span digits;   /* without it */
	span currency; /* its sign as written, or absent; see currency.h */
	enum amount_label label;
	bool has_cents;
	bool is_percentage;
};

/*
 * Reads the amount that a text means. Of several prices that is the one that a
 * buyer pays, or the lower end of a range. `locale` may be NULL.
 */
enum amount_kind amount_read(span text, const struct amount_locale *locale,
			     struct amount *amount);

/*
 * Whether two prices of one text stand side by side for the same thing, so that
 * the lower is the one to pay. A price in brackets, or after other words, does
 * not.
 */
bool amount_are_rivals(const struct amount *earlier,
		       const struct amount *later);

/* Adds a finite number as JSON, in the fewest digits. */
void amount_add_json(struct buffer *out, double number);

/*
 * Finds each amount of a text. A tab or a line break separates a number from
 * any digits or currency beyond it, and raised digits ("9⁹⁹") are cents.
 */
struct amount_scanner {
	span rest;
	struct amount_locale locale;
	bool has_begun;
	bool has_unreadable; /* it has passed something like "1.2.3" */
};

bool amount_next(struct amount_scanner *scanner, struct amount *amount);

#endif
