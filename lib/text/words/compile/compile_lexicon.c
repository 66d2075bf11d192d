/*
 * lexicon FILE... writes the C for a text/words/lexicon.h table. The words of
 * NAME.txt, between white space, go in the list NAME. "[OTHER]" switches to
 * another list, and "#" starts a comment. The lists are numbered as
 * LIST_NAME, in order of appearance.
 */
#include <inttypes.h>
#include <stdio.h>

#include "core/file.h"
#include "core/limits.h"
#include "core/report.h"
#include "core/table.h"
#include "core/utf8.h"
#include "text/words/lexicon.h"

/* A word's value is its set of lists. */
static struct table words, lists, sets;

static size_t number_of(struct table *table, span key)
{
	struct table_entry *entry = table_add(table, key);
	return (size_t)(entry - table->entries.items);
}

static void add_word(span word, span list)
{
	size_t number = number_of(&lists, list);
	if (number >= 8 * sizeof words.entries.items->value)
		die("%.*s: too many lists", SPAN_FORMAT(list));
	table_add(&words, word)->value |= (size_t)1 << number;
}

static void read_file(char *path)
{
	struct buffer text = {0};
	if (!file_read(path, MEGABYTE, &text))
		die("%s: cannot be read", path);
	span name = span_of(file_name(path)), list = span_cut(&name, '.');
	for (span rest = utf8_skip_bom(buffer_span(&text)); rest.data;) {
		span comment = span_cut(&rest, '\n');
		span line = span_cut(&comment, '#');
		for (span word; (word = span_next_word(&line)).size;) {
			if (span_starts(word, "[") && span_ends(word, "]"))
				list = (span){word.data + 1, word.size - 2};
			else
				add_word(word, list);
		}
	}
	buffer_free(&text);
}

static size_t number_of_set(list_set set)
{
	return number_of(&sets, (span){(const char *)&set, sizeof set});
}

static void write_slots(void)
{
	size_t count = 2;
	while (count < 2 * words.entries.count)
		count *= 2;
	uint64_t *slots = xcalloc(count, sizeof *slots);
	struct lexicon lexicon = {slots, count};
	number_of_set(0);
	vector_each(word, &words.entries)
		slots[lexicon_slot(&lexicon, word->hash)] =
			word->hash >> LEXICON_SET_BITS << LEXICON_SET_BITS |
			number_of_set(word->value);
	puts("static const uint64_t lexicon_slots[] = {");
	for (size_t i = 0; i < count; i++)
		printf("%#" PRIx64 ",\n", slots[i]);
	puts("};");
	free(slots);
}

static void write_sets(void)
{
	puts("static const list_set lexicon_sets[] = {");
	vector_each(entry, &sets.entries) {
		list_set set;
		memcpy(&set, entry->key.data, sizeof set);
		printf("%#" PRIx64 ",\n", set);
	}
	puts("};");
}

int main(int argc, char **argv)
{
	program_name = "lexicon";
	for (int i = 1; i < argc; i++)
		read_file(argv[i]);
	fputs("#define LEXICON_LISTS(X)", stdout);
	vector_each(list, &lists.entries)
		printf(" X(%s)", list->key.data);
	fputs("\nenum {", stdout);
	vector_each(list, &lists.entries)
		printf("LIST_%s, ", list->key.data);
	puts("LEXICON_LIST_COUNT};");
	write_slots();
	write_sets();
	puts("static const struct lexicon lexicon = {\n"
	     "lexicon_slots, COUNT_OF(lexicon_slots), lexicon_sets};");
	return fflush(stdout) || ferror(stdout);
}
