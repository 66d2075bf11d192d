/* Run by make: turns the word files that it is given into C tables. */
#include <errno.h>
#include <stdio.h>
#include <utf8proc.h>

#include "core/file.h"
#include "core/limits.h"
#include "core/memory.h"
#include "core/report.h"
#include "core/utf8.h"
#include "text/date/date_words.h"

#define KEY(name, key) key " "
static const char kinds[] = WORD_KINDS(KEY);
static const char units[] = "second minute hour day week month year";
static const char periods[] = "am pm midday night";
static const char orders[] = "day-first by-region year-first year-first-or-day";

static uint16_t folded[FOLD_TABLE_SIZE];
static uint32_t edges[TRIE_SLOTS];
static size_t edge_count;
static VECTOR(struct date_meaning) meanings[TRIE_SLOTS];
static struct date_language languages[64];
static size_t language_count;

static const char *path;
static size_t line_number;

static _Noreturn void refuse(const char *cause, span text)
{
	die("%s: line %zu: %s: %.*s", path, line_number, cause,
	    SPAN_FORMAT(text));
}

/* Accents, and the vowel points of Hebrew and Arabic; not those of Thai. */
static bool is_optional_mark(int32_t c)
{
	return c == 0x640 || c == 0x93C || c == 0x9BC ||
	       (c < 0x900 && utf8proc_category(c) == UTF8PROC_CATEGORY_MN);
}

static uint32_t fold_by_category(int32_t c)
{
	int32_t zero = c;
	switch (utf8proc_category(c)) {
	case UTF8PROC_CATEGORY_CF:
		return 0;
	case UTF8PROC_CATEGORY_CC:
	case UTF8PROC_CATEGORY_ZS:
	case UTF8PROC_CATEGORY_ZL:
	case UTF8PROC_CATEGORY_ZP:
		return ' ';
	case UTF8PROC_CATEGORY_ND:
		while (utf8proc_category(zero - 1) == UTF8PROC_CATEGORY_ND)
			zero--;
		return '0' + (c - zero) % 10;
	case UTF8PROC_CATEGORY_PD:
		return '-';
	case UTF8PROC_CATEGORY_SC:
		return '$';
	default:
		break;
	}
	if (!strchr("LM", *utf8proc_category_string(c)))
		return c < 0x80 ? c : '*';
	int32_t parts[20] = {0};
	utf8proc_decompose_char(
		c, parts, COUNT_OF(parts),
		UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD, NULL);
	/* Thai's "am" is a letter of its own. */
	return c == 0xE33 ? c : parts[0];
}

static void fill_folded(void)
{
	static const uint32_t from[] = U"ıłđøىیكة،’‘ʼ´`׳״॰−°«»";
	static const uint32_t into[] = U"ildoييکه,'''''''.-o''";
	for (int32_t c = 0; c < FOLD_TABLE_SIZE; c++)
		folded[c] = is_optional_mark(c) ? 0 : fold_by_category(c);
	for (size_t i = 0; from[i]; i++)
		folded[from[i]] = into[i];
	folded['"'] = '\''; /* Hebrew abbreviations are typed with it */
}

static uint32_t add_edge(uint32_t node, uint32_t character)
{
	uint32_t edge = trie_edge(node, character);
	uint32_t slot = trie_slot(edges, edge);
	if (!edges[slot] && ++edge_count > TRIE_SLOTS * 3 / 4)
		die("too many words: raise TRIE_BITS");
	edges[slot] = edge;
	return slot;
}

static void add_meaning(uint32_t node, struct date_meaning meaning)
{
	vector_each(old, &meanings[node]) {
		if (old->kind == meaning.kind && old->value == meaning.value &&
		    !memcmp(old->region, meaning.region, 2)) {
			old->languages |= meaning.languages;
			return;
		}
	}
	vector_push(&meanings[node], meaning);
}

/* A word is also known with its pieces joined: "p.m", "pm". */
static void add_word(span word, struct date_meaning meaning, bool joined)
{
	uint32_t node = TRIE_ROOT;
	bool separated = false;
	for (const char *at = word.data; at < span_end(word);) {
		uint32_t c =
			fold_character(folded, utf8_next(&at, span_end(word)));
		if (folded_is_break(c))
			separated = !joined;
		if (!c || folded_is_break(c))
			continue;
		if (!folded_is_letter(c))
			refuse("a word may hold only letters", word);
		node = add_edge(separated ? add_edge(node, ' ') : node, c);
		separated = false;
	}
	if (node != TRIE_ROOT)
		add_meaning(node, meaning);
}

static int index_in(const char *list, span word)
{
	span rest = span_of(list);
	for (int i = 0; rest.size; i++)
		if (span_equal(span_next_word(&rest), word))
			return i;
	refuse("unknown key or value", word);
}

static int read_value(enum word_kind kind, span value)
{
	if (kind >= WORD_UNIT && kind <= WORD_LAST_UNIT)
		return index_in(units, value);
	if (kind == WORD_PERIOD || kind == WORD_PERIOD_BEFORE)
		return index_in(periods, value);
	char *end = NULL;
	long number = value.size ? strtol(value.data, &end, 10) : 0;
	if (kind == WORD_ZONE && end && *end == ':')
		number = number * 60 + (*value.data == '-' ? -1 : 1) *
					       strtol(end + 1, &end, 10);
	if (value.size && end != span_end(value))
		refuse("not a number", value);
	return (int)number;
}

static void add_codes(char *to, size_t room, span list)
{
	while (list.data) {
		span code = span_trim(span_cut(&list, ','));
		if (code.size != 2 || strlen(to) + 2 >= room)
			refuse("wanted a few codes of two letters", code);
		strncat(to, code.data, 2);
	}
}

static bool read_trait(span key, span list, struct date_language *language)
{
	if (span_is(key, "aliases"))
		add_codes(language->codes, sizeof language->codes, list);
	else if (span_is(key, "regions"))
		add_codes(language->regions, sizeof language->regions, list);
	else if (span_is(key, "order"))
		language->order = index_in(orders, list);
	else if (span_is(key, "dotted"))
		language->dotted = index_in("no yes", list);
	else
		return false;
	return true;
}

static void read_line(span line, struct date_language *language)
{
	const char *colon = span_find(line, span_of(": "));
	if (!colon)
		refuse("wanted \"key: words\"", line);
	span head = span_between(line.data, colon);
	span list = span_trim(span_skip(line, head.size + 1));
	if (language && read_trait(head, list, language))
		return;
	struct date_meaning meaning = {
		.languages = language ? 1ULL << (language - languages)
				      : ALL_LANGUAGES,
		.kind = index_in(kinds, span_next_word(&head)),
	};
	meaning.value = read_value(meaning.kind, span_next_word(&head));
	span scope = span_next_word(&head);
	meaning.summer = span_is(scope, "summer");
	if (scope.size == 2)
		memcpy(meaning.region, scope.data, 2);
	while (list.data) {
		span word = span_trim(span_cut(&list, ','));
		add_word(word, meaning, false);
		add_word(word, meaning, true);
	}
}

static void read_file(void)
{
	static struct buffer text;
	text.size = line_number = 0;
	if (!file_read(path, MEGABYTE, &text))
		die("%s: %s", path, strerror(errno));
	struct date_language *language = NULL;
	span name = span_of(file_name(path));
	if (!span_is(name, "all.txt")) {
		if (language_count == COUNT_OF(languages))
			die("%s: too many languages", path);
		language = &languages[language_count++];
		add_codes(language->codes, sizeof language->codes,
			  span_cut(&name, '.'));
	}
	span rest = utf8_skip_bom(span_of(buffer_string(&text)));
	while (rest.data) {
		span line = span_trim(span_cut(&rest, '\n'));
		line_number++;
		if (line.size && *line.data != '#')
			read_line(line, language);
	}
}

static void write_meanings(void)
{
	puts("static const struct date_meaning meanings[] = {{0},");
	for (size_t slot = 0; slot < TRIE_SLOTS; slot++)
		vector_each(m, &meanings[slot])
			printf("{%#llxULL, %d, %d, %d, %d, {%d, %d}},\n",
			       (unsigned long long)m->languages, m->value,
			       m->kind, m == vector_last(&meanings[slot]),
			       m->summer, m->region[0], m->region[1]);
	puts("};\nstatic const uint16_t first_meaning[] = {");
	for (size_t slot = 0, next = 1; slot < TRIE_SLOTS; slot++) {
		printf("%zu,\n", meanings[slot].count ? next : 0);
		next += meanings[slot].count;
	}
	puts("};");
}

static void write_tables(void)
{
	puts("static const uint16_t folded[] = {");
	for (size_t c = 0; c < FOLD_TABLE_SIZE; c++)
		printf("%u,\n", folded[c]);
	puts("};\nstatic const uint32_t edges[] = {");
	for (size_t slot = 0; slot < TRIE_SLOTS; slot++)
		printf("%uU,\n", edges[slot]);
	puts("};\nconst struct date_language date_languages[] = {");
	for (size_t i = 0; i < language_count; i++)
		printf("{\"%s\", \"%s\", %d, %d},\n", languages[i].codes,
		       languages[i].regions, languages[i].order,
		       languages[i].dotted);
	puts("{\"\"}};");
	write_meanings();
}

int main(int argc, char **argv)
{
	program_name = "compile-date-words";
	fill_folded();
	for (int i = 1; i < argc; i++) {
		path = argv[i];
		read_file();
	}
	write_tables();
	return fflush(stdout) || ferror(stdout);
}
