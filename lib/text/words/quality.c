#include "text/words/quality.h"

#include "core/hash.h"
#include "text/words/character.h"
#include "text/words/rarity.h"
#include "text/words/stop.h"

#define MIXER UINT64_C(0x9E3779B97F4A7C15)

enum flaw {
	FLAW_TOO_SHORT,
	FLAW_REPEATED_LINES,
	FLAW_REPEATED_PHRASES,
	FLAW_REPEATED_WORD,
	FLAW_FEW_DISTINCT_WORDS,
	FLAW_FEW_FUNCTION_WORDS,
	FLAW_MOSTLY_SYMBOLS,
	FLAW_UNENDED_LINES,
	FLAW_BROKEN_CHARACTERS,
	FLAW_PLACEHOLDER,
	FLAW_COUNT
};

static const char *const flaw_names[FLAW_COUNT] = {
	"too_short",      "repeated_lines",     "repeated_phrases",
	"repeated_word",  "few_distinct_words", "few_function_words",
	"mostly_symbols", "unended_lines",      "broken_characters",
	"placeholder",
};

enum {
	FEWEST_WORDS = 50,
	RUN_LENGTH = 5,
	/* In scripts without spaces, so many characters count as a word. */
	HAN_WORD = 2,
	THAI_WORD = 4,
	SHORTEST_TOPIC = 4,
	HAN_SIZE = 3,
	SAMPLE_SIZE = 4096,
	/* Past this, a vocabulary of characters stops growing. */
	LONG_TEXT_WORDS = 20000,
};

/* Sums over the lines of prose. Code and tables only count as words. */
struct measures {
	list_set function_words;
	size_t words, spaced_words, latin_words, stop_words, thai_words;
	size_t han_words;
	size_t repeated_words; /* inside a run that came before */
	size_t size, repeated_size, ended_size;
	size_t repeated_code_size;
	size_t characters, letters, broken;
	size_t covered_to;
	uint64_t recent[RUN_LENGTH];
};

static size_t count_flags(flags16 flags)
{
	unsigned mask = simd_mask(flags);
	return mask ? (size_t)__builtin_popcount(mask) : 0;
}

/* As in "a = b_c(d)". */
static size_t count_program_signs(span line)
{
	size_t signs = 0;
	for (size_t i = 0; i < line.size; i += sizeof(bytes16)) {
		bytes16 c =
			simd_load_partial(line.data + i, line.size - i, ' ');
		signs += count_flags((c == '=') | (c == '_'));
		for (unsigned mask = simd_mask(c == '('); mask;
		     mask &= mask - 1) {
			size_t at = i + (size_t)__builtin_ctz(mask);
			signs += at && ascii_is_alnum(line.data[at - 1]);
		}
	}
	return signs;
}

static bool is_code_or_table(span line)
{
	if (span_find_byte(line, '\t') || span_starts(line, "  ") ||
	    span_starts(line, "|") || span_ends(line, "{") ||
	    span_starts(line, "}") || span_ends(line, ");") ||
	    span_starts(line, ">>> "))
		return true;
	/* A prompt or a formula, but not a price. */
	if (line.size > 1 && *line.data == '$' && !ascii_is_digit(line.data[1]))
		return true;
	size_t signs = count_program_signs(line);
	return signs * 40 > line.size && signs * 3 < line.size;
}

static bool is_sentence_end(uint32_t c)
{
	static const uint32_t ends[] =
		U".!?:;…。！？：；．｡‼।॥۔؟።፡፧։។။།༎᙮꧉᪨᪩᭞᠃꓿꘎᱾꯫჻\u0701\u07F9\u037E";
	for (const uint32_t *end = ends; *end; end++)
		if (c == *end)
			return true;
	return false;
}

/* A quote, a bracket or a note's mark may follow the stop. */
static bool has_ending(span line)
{
	span tail = span_skip(
		line, utf8_head(line, line.size - MINIMUM(line.size, 12)).size);
	bool is_ended = false;
	for (const char *at = tail.data; at < span_end(tail);) {
		uint32_t c = utf8_next(&at, span_end(tail));
		enum character_class class = character_class(c);
		if (is_sentence_end(c))
			is_ended = true;
		else if (class == CHARACTER_LETTER ||
			 class == CHARACTER_UNSPACED)
			is_ended = false;
	}
	return is_ended;
}

static void count_characters(struct measures *sums, span line)
{
	const size_t width = sizeof(bytes16);
	for (const char *at = line.data, *end = span_end(line); at < end;) {
		if (utf8_starts_with_han(span_between(at, end))) {
			const char *next = character_skip_han(at, end);
			size_t count =
				MAXIMUM((size_t)(next - at) / HAN_SIZE, 1);
			sums->characters += count;
			sums->letters += count;
			at += count * HAN_SIZE;
			continue;
		}
		if (!(*at & 0x80) && at + width <= end) {
			bytes16 c = simd_load(at);
			if (!simd_mask(c > 0x7F)) {
				sums->characters += count_flags(c != ' ');
				sums->letters += count_flags(
					(bytes16)((c | 0x20) - 'a') < 26);
				at += width;
				continue;
			}
		}
		uint32_t c = character_next(&at, end);
		enum character_class class = character_class(c);
		sums->characters += c != ' ';
		sums->letters +=
			class != CHARACTER_DIGIT && class < CHARACTER_INVISIBLE;
		sums->broken += c == REPLACEMENT_CHARACTER;
	}
}

static inline __attribute__((always_inline)) void
count_run(struct quality *quality, struct measures *sums, uint64_t word)
{
	/* The newest is in recent[0], as a run of one word; and so on. */
	for (size_t i = RUN_LENGTH - 1; i; i--)
		sums->recent[i] = (sums->recent[i - 1] + word) * MIXER;
	sums->recent[0] = word * MIXER;
	uint32_t known = quality->runs.count;
	if (++sums->words < RUN_LENGTH ||
	    numbering_of(&quality->runs, sums->recent[RUN_LENGTH - 1]) == known)
		return;
	sums->repeated_words +=
		MINIMUM(RUN_LENGTH, sums->words - sums->covered_to);
	sums->covered_to = sums->words;
}

static inline __attribute__((always_inline)) void
count_spelling(struct quality *quality, struct measures *sums, span word,
	       uint64_t hash, bool may_be_topic)
{
	uint32_t number = numbering_of(&quality->spellings, hash);
	if (number == quality->counts.count) {
		bool is_stop =
			stop_lists_with(hash_span(word)) & sums->function_words;
		vector_push(&quality->counts,
			    (struct spelling){0, is_stop,
					      !is_stop && may_be_topic});
	}
	struct spelling *spelling = &quality->counts.items[number];
	spelling->count++;
	sums->stop_words += spelling->is_stop;
}

static void count_word(struct quality *quality, struct measures *sums,
		       span word, bool is_spaced)
{
	uint64_t hash = hash_span(word);
	count_run(quality, sums, hash);
	count_spelling(quality, sums, word, hash, word.size >= SHORTEST_TOPIC);
	sums->spaced_words += is_spaced && !ascii_is_digit(*word.data);
	sums->latin_words += ascii_is_letter(*word.data);
}

/*
 * Takes Han off the start of a run, in pairs. These cut across words, so the
 * first character stands for each pair as a spelling.
 */
static void count_han(struct quality *quality, struct measures *sums, span *run)
{
	const char *at = run->data, *end = span_end(*run);
	size_t pairs = 0;
	do {
		const char *start = at;
		uint64_t first = character_next(&at, end) * MIXER;
		span spelling = span_between(start, at);
		uint64_t second = at < end ? character_next(&at, end) : 0;
		count_run(quality, sums, (first + second) * MIXER);
		count_spelling(quality, sums, spelling, first, true);
		pairs++;
	} while (utf8_starts_with_han(span_between(at, end)));
	*run = span_between(at, end);
	sums->han_words += pairs;
	quality->words += pairs;
}

static span take_characters(span *run, size_t count)
{
	const char *at = run->data;
	while (count-- && at < span_end(*run))
		character_next(&at, span_end(*run));
	span taken = span_between(run->data, at);
	*run = span_skip(*run, taken.size);
	return taken;
}

/* `sums` is NULL for a line that is no prose. */
static void read_words(struct quality *quality, struct measures *sums,
		       span line)
{
	struct word_reader *reader = &quality->reader;
	reader->rest = line;
	for (span run; (run = words_read(reader)).size;) {
		bool is_thai = reader->unspaced && !utf8_starts_with_han(run) &&
			       character_first(run) < U'⺀';
		while (run.size) {
			if (sums && utf8_starts_with_han(run)) {
				count_han(quality, sums, &run);
				continue;
			}
			quality->words++;
			span word = run;
			if (reader->unspaced)
				word = take_characters(
					&run, is_thai ? THAI_WORD : HAN_WORD);
			else
				run.size = 0;
			if (!sums)
				continue;
			sums->thai_words += is_thai;
			count_word(quality, sums, word, !reader->unspaced);
		}
	}
}

static void read_line(struct quality *quality, struct measures *sums, span line,
		      size_t text_size)
{
	/* One line is no table or program, and could hide any list of words. */
	bool is_prose = line.size > text_size / 2 || !is_code_or_table(line);
	read_words(quality, is_prose ? sums : NULL, line);
	uint32_t known = quality->lines.count;
	if (numbering_of(&quality->lines, hash_span(line)) != known)
		*(is_prose ? &sums->repeated_size
			   : &sums->repeated_code_size) += line.size;
	if (!is_prose)
		return;
	sums->size += line.size;
	if (has_ending(line))
		sums->ended_size += line.size;
	count_characters(sums, line);
}

static bool has_repeated_word(const struct quality *quality, size_t words)
{
	size_t top[3] = {0};
	vector_each(spelling, &quality->counts) {
		size_t count = spelling->is_topic ? spelling->count : 0;
		for (size_t i = 0;
		     count > top[COUNT_OF(top) - 1] && i < COUNT_OF(top); i++) {
			size_t less = MINIMUM(count, top[i]);
			top[i] = MAXIMUM(count, top[i]);
			count = less;
		}
	}
	return top[0] * 100 > words * 15 ||
	       (top[0] + top[1] + top[2]) * 100 > words * 30;
}

/* Tells a list of keywords from a language that has no name here. */
static bool has_known_words(struct word_reader *reader, span text)
{
	size_t count = 0, known = 0;
	reader->rest = span_head(text, SAMPLE_SIZE);
	for (span word; (word = words_read(reader)).size;) {
		if (word.size < SHORTEST_TOPIC)
			continue;
		count++;
		known += word_rarity(word) < RARITY_OF_UNKNOWN;
	}
	return known * 4 > count;
}

/* Where function words are endings, or are not listed, the rule cannot tell. */
static bool lacks_function_words(struct quality *quality,
				 const struct measures *sums,
				 struct language language, span text)
{
	static const char joined[] = "ko ta kk xh zu sw mr ne";
	static const char listed_in_latin_only[] = "az bs";
	span code = span_of(language.code);
	if (sums->han_words > sums->words / 4 * 3)
		return span_is(code, "zh") &&
		       sums->stop_words * 100 < sums->han_words * 3;
	if (sums->spaced_words <= sums->words / 4 * 3 ||
	    sums->stop_words * 100 >= sums->spaced_words * 8)
		return false;
	if (!code.size)
		return has_known_words(&quality->reader, text);
	return sums->function_words && !span_is_among(code, joined) &&
	       (sums->latin_words > sums->words / 2 ||
		!span_is_among(code, listed_in_latin_only));
}

static unsigned flaws_of_prose(struct quality *quality,
			       const struct measures *sums,
			       struct language language, span text)
{
	/* Thai ends a sentence with a space. */
	bool needs_endings = sums->thai_words < sums->words / 2;
	/* A real text's vocabulary grows as the root of its length. */
	size_t distinct = quality->counts.count;
	return (sums->repeated_size * 100 > sums->size * 20)
		       << FLAW_REPEATED_LINES |
	       (sums->repeated_words * 100 > sums->words * 35)
		       << FLAW_REPEATED_PHRASES |
	       has_repeated_word(quality, sums->words) << FLAW_REPEATED_WORD |
	       (distinct * distinct <
		MINIMUM(sums->words, LONG_TEXT_WORDS) * 12)
		       << FLAW_FEW_DISTINCT_WORDS |
	       lacks_function_words(quality, sums, language, text)
		       << FLAW_FEW_FUNCTION_WORDS |
	       (needs_endings && sums->ended_size * 100 < sums->size * 12)
		       << FLAW_UNENDED_LINES;
}

void quality_judge(struct quality *quality, span text, span tag)
{
	struct language language = language_of_tag(tag);
	if (!*language.code)
		language = language_detect(text, NO_SPAN);
	struct measures sums = {*language.code ? stop_list_of(language)
					       : ~(list_set)0};
	/* Crowded tables only miss a repeat now and then. */
	numbering_reset(&quality->lines, text.size / 16);
	numbering_reset(&quality->runs, text.size / 5);
	numbering_reset(&quality->spellings, text.size / 16);
	quality->counts.count = quality->words = 0;
	quality->reader.turkish = !strcmp(language.code, "tr");
	for (span rest = text; rest.data;) {
		span line = span_cut(&rest, '\n');
		line.size -= span_ends(line, "\r");
		if (span_trim(line).size)
			read_line(quality, &sums, line, text.size);
	}
	bool is_mostly_prose = sums.size > text.size / 2;
	quality->flaws = (quality->words < FEWEST_WORDS) << FLAW_TOO_SHORT |
			 (sums.repeated_code_size * 100 > text.size * 75)
				 << FLAW_REPEATED_LINES |
			 (is_mostly_prose && sums.letters * 2 < sums.characters)
				 << FLAW_MOSTLY_SYMBOLS |
			 (sums.broken * 100 > sums.characters)
				 << FLAW_BROKEN_CHARACTERS |
			 !!span_find(text, span_of("orem ipsum dolor"))
				 << FLAW_PLACEHOLDER;
	if (sums.words >= FEWEST_WORDS && is_mostly_prose)
		quality->flaws |=
			flaws_of_prose(quality, &sums, language, text);
}

void quality_add_flaws(struct buffer *out, const struct quality *quality)
{
	const char *before = "[";
	for (int flaw = 0; flaw < FLAW_COUNT; flaw++) {
		if (!(quality->flaws >> flaw & 1))
			continue;
		buffer_printf(out, "%s\"%s\"", before, flaw_names[flaw]);
		before = ",";
	}
	buffer_add_string(out, quality->flaws ? "]" : "[]");
}

void quality_free(struct quality *quality)
{
	buffer_free(&quality->reader.word);
	vector_free(&quality->lines.slots);
	vector_free(&quality->runs.slots);
	vector_free(&quality->spellings.slots);
	vector_free(&quality->counts);
}
