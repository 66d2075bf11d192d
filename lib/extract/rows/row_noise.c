/*
 * The short texts of an item that are no part of its `text`: they repeat a
 * column, or change by themselves as "12 comments" does.
 */
#include "extract/author/byline.h"
#include "extract/rows/rows.h"
#include "page/elements.h"
#include "text/amount/amount.h"
#include "text/amount/numeral.h"
#include "text/date/date_scan.h"
#include "text/words/words.h"

/* "3 days ago" or "18d", which also dates a row that has no other date. */
static bool is_age(const struct rows *rows, struct row *row, span text)
{

	struct date_match match;
	struct date *published = &row->published;
	if (!date_read_value(text, &rows->locale, rows->context.now, &match))
		return false;
	if (!match.relative)
		return published->precision && match.alone;
	/* Without "ago", "6 min" is a length. */
	if (match.terse && (!match.alone || span_find_byte(text, ' ')))
		return false;
	if (!published->precision && match.alone &&
	    (match.date.precision <= DATE_DAY || !match.terse))
		*published = match.date;
	return true;
}

/* "Yesterday" is as long ago on any day, and "Monday" is not. */
static bool is_age_in_words(const struct rows *rows, span text)
{
	enum { LONGEST = 20 };

	int64_t ages[2];
	for (size_t i = 0; i < COUNT_OF(ages); i++) {
		struct date now = {2000, 1, 10 + i, .precision = DATE_SECOND};
		struct date_match match;
		if (text.size > LONGEST ||
		    !date_read_value(text, &rows->locale, now, &match) ||
		    !match.relative || !match.alone)
			return false;
		ages[i] = date_to_unix(now) - date_to_unix(match.date);
	}
	return ages[0] >= 0 && ages[0] == ages[1];
}

static bool has_role(span text, role_set roles)
{
	for (span word; (word = words_next(&text)).size;)
		if (roles_of_word(PART_TEXT_ROLE, word) & roles)
			return true;
	return false;
}

static bool is_noise(const struct rows *rows, struct row *row, span text)
{
	enum { LONGEST = 40, LABEL_SIZE = 12 };
	struct amount amount;
	if (text.size > LONGEST)
		return false;
	if (row->author.size && text.size <= row->author.size + LABEL_SIZE &&
	    (span_find(text, row->author) ||
	     (text.size <= LABEL_SIZE && has_role(text, TEXT_ROLE(BYLINE)))))
		return true;
	bool may_have_age = !row->has_price || !row->image.size;
	if (numeral_find(text) == span_end(text))
		return may_have_age && is_age_in_words(rows, text) &&
		       is_age(rows, row, text);
	enum amount_kind kind = amount_read(text, NULL, &amount);
	if (amount.currency.data)
		return row->has_price && row->image.size;
	return kind == AMOUNT_ALONE || has_role(text, TEXT_ROLE(COUNTER)) ||
	       (may_have_age && is_age(rows, row, text));
}

static span cut_at_divider(span *rest)
{
	for (span at = *rest; at.size; at = span_skip(at, 1)) {
		size_t size = span_starts(at, "|")   ? strlen("|")
			      : span_starts(at, "·") ? strlen("·")
			      : span_starts(at, "•") ? strlen("•")
						     : 0;
		if (!size)
			continue;
		span part = span_between(rest->data, at.data);
		*rest = span_skip(at, size);
		return part;
	}
	span last = *rest;
	*rest = NO_SPAN;
	return last;
}

/* A line may have several parts, as in "3 May | By: Ann | 12 comments". */
bool row_is_noise(const struct rows *rows, struct row *row, span text)
{
	enum { LONGEST = 120 };
	if (text.size > LONGEST)
		return false;
	for (span rest = text; rest.data;) {
		span part = span_trim(cut_at_divider(&rest));
		if (!words_has_letter_or_digit(part) ||
		    is_noise(rows, row, part))
			continue;
		if (!row->author.size || !span_ends(part, ":"))
			return false;
		span name = byline_after_label(part);
		if (!name.data || name.size)
			return false;
	}
	return true;
}
