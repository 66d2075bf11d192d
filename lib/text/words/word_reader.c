/* Puts words in the form in which they are counted and listed. */
#include "core/memory.h"
#include "text/words/character.h"
#include "text/words/words.h"

/* French, Italian and Catalan words that lean on the next one. */
static const char elided[][8] = {
	"l",      "d",      "qu",   "n",     "s",     "c",     "j",
	"m",      "t",      "un",   "dell",  "all",   "nell",  "sull",
	"dall",   "coll",   "anch", "quest", "quell", "jusqu", "lorsqu",
	"puisqu", "quoiqu", "dov",  "com",   "cos",   "senz",  "nessun",
};

/* Whether there is a more usual way to write a word with this character. */
static bool needs_normalising(uint32_t c)
{
	return character_in(c, 0x0300, 0x036F) || /* loose accents */
	       character_in(c, 0x0958, 0x095F) || /* nukta forms */
	       character_in(c, 0x09DC, 0x09DF) ||
	       character_in(c, 0x1100, 0x11FF) || /* loose Hangul */
	       character_in(c, 0x3099, 0x309A) || /* loose voicing marks */
	       character_in(c, 0xF900, 0xFFEF) || /* ligatures, other widths */
	       character_in(c, 0x1D400, 0x1D7FF); /* bold and italic */
}

/* Returns false if the word should have been normalised first. */
static bool write_lower(struct word_reader *reader, span word)
{
	char *start = buffer_reserve(&reader->word, 2 * word.size), *to = start;
	bool normal = true;
	for (const char *at = word.data, *end = span_end(word); at != end;) {
		uint32_t c = utf8_next(&at, end);
		if (c < 0x80 && c != '"' && (c != 'I' || !reader->turkish)) {
			*to++ = ascii_lower((char)c);
			continue;
		}
		if (c == 'I')
			c = U'ı';
		else if (c == '"') /* as typed in Hebrew abbreviations */
			c = U'״';
		else if (c == U'Σ' && at == end && to > start)
			c = U'ς';
		else if (character_is_apostrophe(c))
			c = '\'';
		else if (character_class(c) != CHARACTER_INVISIBLE)
			c = (uint32_t)utf8proc_tolower((int32_t)c);
		else if (c != ZERO_WIDTH_NON_JOINER && c != ZERO_WIDTH_JOINER)
			continue;
		normal &= !needs_normalising(c);
		to += utf8_encode(to, c);
	}
	reader->word.size = to - start;
	return normal;
}

static void write_normalised(struct word_reader *reader, span word)
{
	/* Sorting a pile of marks takes quadratic time. No word is so long. */
	const size_t limit = 1024;
	utf8proc_uint8_t *normal;
	if (word.size > limit)
		return;
	utf8proc_ssize_t size = utf8proc_map(
		(const utf8proc_uint8_t *)word.data,
		(utf8proc_ssize_t)word.size, &normal,
		UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_STABLE);
	/* A few signs stand for whole phrases. */
	if (size > 0 && !memchr(normal, ' ', size)) {
		reader->word.size = 0;
		write_lower(reader, (span){(const char *)normal, size});
	}
	free(normal);
}

static bool is_elided(span head, span tail)
{
	if (ascii_is_letter(tail.data[0]) && !strchr("aeiouyh", tail.data[0]))
		return false;
	for (size_t i = 0; i < COUNT_OF(elided); i++)
		if (span_is(head, elided[i]))
			return true;
	return false;
}

static span without_clitics(span word, bool turkish)
{
	span tail = word, head = span_cut(&tail, '\'');
	if (!head.size || !tail.size)
		return word;
	if (turkish)
		return head;
	if (is_elided(head, tail))
		word = tail;
	return span_head(word, word.size - (span_ends(word, "'s") ? 2 : 0));
}

/* Whether a word of ASCII may go on past this byte, unless a space follows. */
static bool may_join(char byte)
{
	static const bool signs[128] = {
		['\''] = true, ['.'] = true, [','] = true,
		['-'] = true,  ['_'] = true, ['+'] = true,
		[':'] = true,  ['@'] = true, ['/'] = true,
	};
	return signs[byte & 0x7F];
}

/* Most words are short and ASCII, and plainly end. Empty for any other. */
static inline span read_ordinary(struct word_reader *reader)
{
	const size_t width = sizeof(bytes16);
	const char *at = reader->rest.data, *end = span_end(reader->rest);
	if (reader->turkish)
		return NO_SPAN;
	bytes16 c;
	size_t size;
	for (;; at++) {
		if ((size_t)(end - at) < width + 2)
			return NO_SPAN;
		c = simd_load(at);
		size = character_lower_ascii_word(&c);
		if (size || *at & 0x80)
			break;
	}
	char next = at[size];
	size_t gap = 1;
	if (next != ' ') {
		if (next & 0x80 || size == width)
			return NO_SPAN;
		if (ascii_is_space(at[size + 1]))
			gap = 2;
		else if (may_join(next))
			return NO_SPAN;
	}
	memcpy(buffer_reserve(&reader->word, width), &c, width);
	reader->rest = span_between(at + size + gap, end);
	reader->unspaced = false;
	reader->written = (span){at, size};
	return (span){reader->word.data, size};
}

/* Most runs of Chinese and Japanese need no rewriting. Empty for any other. */
static __attribute__((noinline)) span read_plain_run(struct word_reader *reader)
{
	const char *start = reader->rest.data, *end = span_end(reader->rest);
	const char *at = start;
	for (const char *next; at != end; at = next) {
		if (utf8_starts_with_han(span_between(at, end)))
			at = character_skip_han(at, end);
		next = at;
		uint32_t c = character_next(&next, end);
		if (character_is_plain_unspaced(c))
			continue;
		enum character_class class = character_class(c);
		if (at == start && class == CHARACTER_OTHER)
			start = next;
		else if (class == CHARACTER_UNSPACED || class == CHARACTER_MARK)
			return NO_SPAN;
		else
			break;
	}
	reader->rest = span_between(at, end);
	return reader->written = span_between(start, at);
}

static const char *skip_ascii(const char *at, const char *end,
			      const char *signs)
{
	while (at != end &&
	       (ascii_is_alnum(*at) || (*at && strchr(signs, *at))))
		at++;
	return at;
}

/* Whether a URL or an e-mail address starts with this word. */
static bool starts_url(span text)
{
	enum { LONGEST_HOST = 64 };
	const char *end = span_end(span_head(text, LONGEST_HOST));
	span head = span_between(text.data, skip_ascii(text.data, end, ".-_+"));
	span after = span_skip(text, head.size);
	if (span_starts(after, "://") ||
	    (span_starts_nocase(head, "www.") && head.size > 4))
		return true;
	if (span_starts(after, "@"))
		return after.size > 1 && ascii_is_alnum(after.data[1]);
	/* As "example.org/map", but not "3.5/5" or "U.S./China". */
	return span_starts(after, "/") && head.size > 4 &&
	       span_find_byte(head, '.') && ascii_is_letter(after.data[-1]) &&
	       ascii_is_letter(after.data[-2]);
}

/* Takes in the rest of "COVID-19", "SARS-CoV-2" or "H5N1-B". */
static span with_code_parts(span word, const char *end)
{
	enum { MOST_PARTS = 3, LONGEST_SUFFIX = 2 };
	if (ascii_is_digit(*word.data))
		return word;
	const char *at = span_end(word);
	for (int i = 0; i < MOST_PARTS && at != end && *at == '-'; i++) {
		span rest = span_between(at + 1, end);
		if (!rest.size || !ascii_is_alnum(*rest.data))
			break;
		span part = words_next(&rest);
		at = span_end(part);
		bool is_upper = ascii_is_upper(*part.data);
		if (span_has_digit(part) ||
		    (is_upper && part.size <= LONGEST_SUFFIX &&
		     span_has_digit(word)))
			word = span_between(word.data, at);
		else if (!is_upper)
			break;
	}
	return word;
}

static span take_counted_word(struct word_reader *reader)
{
	const char *end = span_end(reader->rest);
	for (;;) {
		span word = words_take(&reader->rest, &reader->unspaced);
		if (!word.data || !reader->rest.size || reader->unspaced ||
		    *reader->rest.data == ' ')
			return word;
		if (!starts_url(span_between(word.data, end))) {
			word = with_code_parts(word, end);
			reader->rest = span_between(span_end(word), end);
			return word;
		}
		reader->rest = span_between(skip_ascii(reader->rest.data, end,
						       "-._~:/?#@!$&*+,;=%"),
					    end);
	}
}

/* Apart, so that an ordinary word does not pay to set up for it. */
static __attribute__((noinline)) span read_any(struct word_reader *reader)
{
	span word = reader->written = take_counted_word(reader);
	if (!word.size)
		return word;
	if (reader->rest.size && reader->rest.data[0] == ' ')
		reader->rest = span_skip(reader->rest, 1);
	if (!write_lower(reader, word))
		write_normalised(reader, word);
	return without_clitics(buffer_span(&reader->word), reader->turkish);
}

span words_read(struct word_reader *reader)
{
	reader->word.size = 0;
	span word = reader->unspaced ? read_plain_run(reader) : NO_SPAN;
	if (!word.size)
		word = read_ordinary(reader);
	return word.size ? word : read_any(reader);
}
