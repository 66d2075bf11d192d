/* What the words beside a price call it. */
#include "core/memory.h"
#include "text/amount/amount.h"
#include "text/amount/amount_words.h"
#include "text/words/words.h"

enum { LABEL_SIZE_LIMIT = 48, LABEL_WORD_LIMIT = 3 };

/* A label on the line above counts only if it ends in a colon. */
static span label_before(span before)
{
	if (before.size > LABEL_SIZE_LIMIT)
		before = span_skip(before, before.size - LABEL_SIZE_LIMIT);
	span label = span_trim(before);
	if (!span_ends(label, ":") && !span_ends(label, "："))
		label = before;
	const char *line = memrchr(label.data, '\n', label.size);
	return line ? span_between(line, span_end(label)) : label;
}

static enum amount_label read_label_before(span before)
{
	span rest = label_before(before), end = span_trim(rest);
	if (span_ends(end, "+"))
		return AMOUNT_ASIDE;
	enum amount_label label = AMOUNT_UNLABELLED;
	int distance = 0;
	bool is_free = false;
	for (span word; (word = words_next(&rest)).size; distance++) {
		unsigned lists = amount_word_lists(word);
		/* "Free shipping $20" names a price. */
		bool is_aside = lists & AMOUNT_WORD_ASIDE && !is_free;
		is_free = lists & AMOUNT_WORD_FREE;
		if (is_aside)
			label = AMOUNT_ASIDE;
		else if (lists & AMOUNT_WORD_FORMER)
			label = AMOUNT_FORMER;
		else if (lists & AMOUNT_WORD_CURRENT)
			label = AMOUNT_UNLABELLED;
		else
			continue;
		distance = 0;
	}
	return distance > LABEL_WORD_LIMIT ? AMOUNT_UNLABELLED : label;
}

/* "$5 off", "$0.50/oz", "2 € / 100 g". */
static enum amount_label read_label_after(span after)
{
	span rest = span_head(after, LABEL_SIZE_LIMIT);
	rest = span_cut(&rest, '\n');
	const char *start = rest.data;
	bool is_rate = span_starts(span_trim(rest), "/");
	span word = words_next(&rest);
	unsigned lists = amount_word_lists(word);
	if (!is_rate && lists & AMOUNT_WORD_PER)
		word = words_next(&rest);
	else if (!is_rate)
		return word.data == start && lists & AMOUNT_WORD_ASIDE_AFTER &&
				       !span_starts(rest, ":")
			       ? AMOUNT_ASIDE
			       : AMOUNT_UNLABELLED;
	while (word.size && ascii_is_digit(*word.data))
		word = span_skip(word, 1);
	return amount_word_lists(word.size ? word : words_next(&rest)) &
			       AMOUNT_WORD_MEASURE
		       ? AMOUNT_RATE
		       : AMOUNT_UNLABELLED;
}

/* What lies between the numbers of "10x de R$ 15,00" or "3 x 20,00 €". */
static bool is_instalment(span between)
{
	between = span_trim(between);
	return span_is_nocase(between, "x") || span_is_nocase(between, "x de");
}

enum amount_label amount_label_between(span before, span after)
{
	if (is_instalment(before))
		return AMOUNT_ASIDE;
	enum amount_label first = read_label_before(before);
	enum amount_label second = read_label_after(after);
	return MAXIMUM(first, second);
}
