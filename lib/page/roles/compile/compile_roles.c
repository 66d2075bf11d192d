/* compile-roles FILE writes the C for page/roles/role_table.h. */
#include <ctype.h>
#include <stdio.h>

#include "core/arena.h"
#include "core/file.h"
#include "core/limits.h"
#include "core/report.h"
#include "core/utf8.h"
#include "page/roles/role_table.h"

struct listed {
	span part, role; /* in capitals */
	span word, next;
	unsigned flags;
};

/* An entry in one slot. An open start gives it a place in both tables. */
struct placed {
	struct listed entry;
	bool is_inside;
	unsigned slot, order;
};

static VECTOR(struct placed) placed;
static VECTOR(struct listed) tags;
static struct arena arena;
static const char *path;
static size_t line_number;

static span in_capitals(span text)
{
	char *copy = arena_allocate(&arena, text.size);
	for (size_t i = 0; i < text.size; i++)
		copy[i] = (char)toupper((unsigned char)text.data[i]);
	return (span){copy, text.size};
}

static void check(bool holds, span word, const char *error)
{
	if (!holds)
		die("%s: line %zu: %.*s: %s", path, line_number,
		    SPAN_FORMAT(word), error);
}

static bool is_word(span text)
{
	for (size_t i = 0; i < text.size; i++)
		if (!(text.data[i] & 0x80) && (!ascii_is_letter(text.data[i]) ||
					       ascii_is_upper(text.data[i])))
			return false;
	return text.size;
}

static void place(struct listed entry)
{
	char padded[ROLE_KEY_SIZE] = {0};
	memcpy(padded, entry.word.data,
	       MINIMUM(entry.word.size, sizeof padded));
	struct placed place = {entry, false, role_slot(padded, entry.word.size),
			       (unsigned)placed.count};
	vector_push(&placed, place);
	place.is_inside = true;
	if (entry.flags & ROLE_ENTRY_OPEN_START)
		vector_push(&placed, place);
}

static unsigned take_flags(span *text)
{
	unsigned flags = *text->data == '*'   ? ROLE_ENTRY_OPEN_START
			 : *text->data == '.' ? ROLE_ENTRY_WHOLE_CLASS
			 : *text->data == '!' ? ROLE_ENTRY_EXCEPTION
					      : 0;
	*text = span_skip(*text, flags != 0);
	if (!span_ends(*text, "*"))
		return flags;
	text->size--;
	return flags | ROLE_ENTRY_OPEN_END;
}

static void add_entry(struct listed entry, span written)
{
	entry.next = written;
	entry.flags = take_flags(&entry.next);
	entry.word = span_cut(&entry.next, '-');
	check(is_word(entry.word) && (!entry.next.data || is_word(entry.next)),
	      written, "an entry is one or two words of small letters");
	check(entry.word.size <= ROLE_WORD_SIZE &&
		      entry.next.size <= ROLE_NEXT_SIZE,
	      written, "it is too long; end it sooner, with *");
	bool is_open = entry.flags & ROLE_ENTRY_OPEN_START ||
		       (entry.flags & ROLE_ENTRY_OPEN_END && !entry.next.size);
	check(!is_open || entry.word.size >= ROLE_KEY_SIZE, written,
	      "it is too short for *");
	check(!(entry.flags & (ROLE_ENTRY_OPEN_START | ROLE_ENTRY_EXCEPTION)) ||
		      !span_is(entry.part, "TEXT_ROLE"),
	      written, "words of text cannot start with * or !");
	place(entry);
	size_t size = entry.word.size + entry.next.size;
	if (!entry.next.data || size > ROLE_WORD_SIZE)
		return;
	char *joined = arena_allocate(&arena, size);
	memcpy(mempcpy(joined, entry.word.data, entry.word.size),
	       entry.next.data, entry.next.size);
	entry.word = (span){joined, size};
	entry.next = NO_SPAN;
	place(entry);
}

static void read_word(struct listed *current, span word)
{
	span inner = span_head(span_skip(word, 1), word.size - 2);
	char first = *word.data, last = word.data[word.size - 1];
	if (first == '[' && last == ']') {
		*current = (struct listed){inner};
	} else if (last == ':') {
		check(current->part.size, word, "it is in no part");
		current->role = in_capitals(span_head(word, word.size - 1));
	} else if (!current->role.size) {
		check(false, word, "it is in no role");
	} else if (first == '<' && last == '>') {
		check(span_is(current->part, "ROLE"), word,
		      "only elements have tags");
		current->word = in_capitals(inner);
		vector_push(&tags, *current);
	} else {
		add_entry(*current, word);
	}
}

static int compare_slots(const struct placed *a, const struct placed *b)
{
	int order = span_compare(a->entry.part, b->entry.part);
	if (!order)
		order = a->is_inside - b->is_inside;
	return order ? order : (int)a->slot - (int)b->slot;
}

static int compare_placed(const void *first, const void *second)
{
	const struct placed *a = first, *b = second;
	int order = compare_slots(a, b);
	return order ? order : (int)a->order - (int)b->order;
}

static void write_bits(span part, const char *name, const uint64_t *bits)
{
	printf("[PART_%.*s].%s = {", SPAN_FORMAT(part), name);
	for (size_t i = 0; i < (1 << ROLE_SLOT_BITS) / 64; i++)
		printf("0x%llx,", (unsigned long long)bits[i]);
	puts("},");
}

/* Takes one part's entries, and returns the next part's first. */
static const struct placed *write_used_slots(const struct placed *at,
					     const struct placed *end)
{
	struct role_table table = {0};
	span part = at->entry.part;
	for (; at < end && span_equal(at->entry.part, part); at++) {
		table.has_insides |= at->is_inside;
		uint64_t *bits =
			at->is_inside ? table.inside_bits : table.start_bits;
		bits[at->slot / 64] |= 1ULL << at->slot % 64;
	}
	printf("[PART_%.*s].has_insides = %d,\n", SPAN_FORMAT(part),
	       table.has_insides);
	write_bits(part, "start_bits", table.start_bits);
	write_bits(part, "inside_bits", table.inside_bits);
	return at;
}

static void write_tables(void)
{
	const struct placed *first = placed.items, *end = first + placed.count;
	puts("static const struct role_entry role_entries[] = {{\"\"},");
	for (const struct placed *at = first; at < end; at++) {
		struct listed entry = at->entry;
		if (at + 1 == end || compare_slots(at, at + 1))
			entry.flags |= ROLE_ENTRY_LAST;
		/* As bytes, since a word may leave no room for a terminator. */
		fputs("{{", stdout);
		for (size_t i = 0; i < entry.word.size; i++)
			printf("'\\x%x',", (unsigned char)entry.word.data[i]);
		fputs("}, {", stdout);
		for (size_t i = 0; i < entry.next.size; i++)
			printf("'\\x%x',", (unsigned char)entry.next.data[i]);
		printf("%s}, %zu, %zu, %.*s_%.*s, %u},\n",
		       entry.next.size ? "" : "0", entry.word.size,
		       entry.next.size, SPAN_FORMAT(entry.part),
		       SPAN_FORMAT(entry.role), entry.flags);
	}
	puts("};\nstatic const struct role_table role_tables[] = {");
	for (const struct placed *at = first; at < end; at++)
		if (at == first || compare_slots(at - 1, at))
			printf("[PART_%.*s].%s[%u] = %td,\n",
			       SPAN_FORMAT(at->entry.part),
			       at->is_inside ? "insides" : "starts", at->slot,
			       at - first + 1);
	for (const struct placed *at = first; at < end;)
		at = write_used_slots(at, end);
	puts("};");
}

static void write_tags(void)
{
	puts("const role_set roles_of_tags[TAG_COUNT] = {");
	vector_each(tag, &tags) {
		bool is_first = true;
		vector_each(other, &tags)
			is_first &= other >= tag ||
				    !span_equal(other->word, tag->word);
		if (!is_first)
			continue;
		printf("[TAG_%.*s] = 0", SPAN_FORMAT(tag->word));
		vector_each(other, &tags)
			if (span_equal(other->word, tag->word))
				printf(" | ROLE(%.*s)",
				       SPAN_FORMAT(other->role));
		puts(",");
	}
	puts("};");
}

int main(int argc, char **argv)
{
	static struct buffer text;
	struct listed current = {0};
	program_name = "compile-roles";
	path = argv[argc - 1];
	if (!file_read(path, MEGABYTE, &text))
		die("%s: cannot be read", path);
	for (span rest = utf8_skip_bom(buffer_span(&text)); rest.data;) {
		span comment = span_cut(&rest, '\n');
		span line = span_cut(&comment, '#');
		line_number++;
		for (span word; (word = span_next_word(&line)).size;)
			read_word(&current, word);
	}
	if (!placed.count)
		die("%s: it lists no words", path);
	qsort(placed.items, placed.count, sizeof *placed.items, compare_placed);
	write_tables();
	write_tags();
	return fflush(stdout) || ferror(stdout);
}
