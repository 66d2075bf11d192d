#include "text/words/tally.h"

#include <utf8proc.h>

#include "core/utf8.h"

/* Columns of a terminal. With the counts, a chart fits in 80. */
#define LABEL_WIDTH_LIMIT 24
#define BAR_WIDTH 40

void tally_list(struct tally *tally)
{
	vector_reserve(&tally->listed, tally->words.entries.count);
	size_t count = 0;
	vector_each(word, &tally->words.entries) {
		tally->listed.items[count] = word;
		count += word->value > 0;
	}
	tally->listed.count = count;
}

static int compare_ranks(const void *left, const void *right)
{
	const struct table_entry *a = *(const struct table_entry *const *)left;
	const struct table_entry *b = *(const struct table_entry *const *)right;
	if (a->value != b->value)
		return a->value > b->value ? -1 : 1;
	return COMPARE(a, b);
}

void tally_list_top(struct tally *tally, size_t limit)
{
	/* Most words come once. They are in order already, and come last. */
	tally->listed.count = 0;
	vector_each(word, &tally->words.entries)
		if (word->value > 1)
			vector_push(&tally->listed, word);
	if (tally->listed.count)
		qsort(tally->listed.items, tally->listed.count,
		      sizeof *tally->listed.items, compare_ranks);
	tally->listed.count = MINIMUM(tally->listed.count, limit);
	vector_each(word, &tally->words.entries)
		if (word->value == 1 && tally->listed.count < limit)
			vector_push(&tally->listed, word);
}

void tally_add_json(struct buffer *out, const struct tally *tally)
{
	buffer_add_byte(out, '[');
	vector_each(listed, &tally->listed) {
		/* A word holds nothing that JSON escapes. */
		buffer_add_string(out, "{\"word\":\"");
		buffer_add(out, (*listed)->key);
		if ((*listed)->value == 1) {
			buffer_add_string(out, "\",\"count\":1},");
			continue;
		}
		buffer_add_string(out, "\",\"count\":");
		buffer_add_integer(out, (int64_t)(*listed)->value);
		buffer_add_string(out, "},");
	}
	out->size -= tally->listed.count > 0;
	buffer_add_byte(out, ']');
}

static size_t width_of(span word)
{
	size_t width = 0;
	for (const char *at = word.data, *end = span_end(word); at != end;)
		width += utf8proc_charwidth((int32_t)utf8_next(&at, end));
	return width;
}

static void add_bar(struct buffer *out, size_t count, size_t most)
{
	size_t eighths = MAXIMUM(count * BAR_WIDTH * 8 / most, 1);
	for (; eighths >= 8; eighths -= 8)
		utf8_add(out, U'█');
	if (eighths)
		utf8_add(out, U'█' + 8 - eighths);
}

void tally_add_bars(struct buffer *out, const struct tally *tally, bool colour)
{
	size_t label_width = 0, digits = 1;
	size_t most = tally->listed.count ? tally->listed.items[0]->value : 1;
	for (size_t rest = most; rest >= 10; rest /= 10)
		digits++;
	vector_each(listed, &tally->listed) {
		size_t width = width_of((*listed)->key);
		if (width > label_width && width <= LABEL_WIDTH_LIMIT)
			label_width = width;
	}
	vector_each(listed, &tally->listed) {
		size_t width = MINIMUM(width_of((*listed)->key), label_width);
		buffer_add(out, (*listed)->key);
		buffer_add_repeated(out, ' ', label_width - width);
		buffer_printf(out, "  %*zu %s", (int)digits, (*listed)->value,
			      colour ? "\033[36m" : "");
		add_bar(out, (*listed)->value, most);
		buffer_add_string(out, colour ? "\033[0m\n" : "\n");
	}
}

void tally_pack(struct buffer *out, const struct tally *tally)
{
	vector_each(word, &tally->words.entries) {
		if (!word->value)
			continue;
		size_t head[] = {word->value, word->key.size};
		buffer_add(out, (span){(const char *)head, sizeof head});
		buffer_add(out, word->key);
	}
}

void tally_merge(struct tally *tally, span packed)
{
	while (packed.size) {
		size_t head[2];
		memcpy(head, packed.data, sizeof head);
		span word = {packed.data + sizeof head, head[1]};
		table_add(&tally->words, word)->value += head[0];
		packed = span_skip(packed, sizeof head + word.size);
	}
}

void tally_free(struct tally *tally)
{
	table_free(&tally->words);
	vector_free(&tally->listed);
}
