#include "text/words/quality.h"

#include "core/hash.h"
#include "text/words/character.h"
#include "text/words/stop.h"

enum flaw {
	FLAW_TOO_SHORT,
	FLAW_REPEATED_LINES,
	FLAW_REPEATED_PHRASES,
	FLAW_REPEATED_WORD,
	FLAW_FEW_FUNCTION_WORDS,
	FLAW_MOSTLY_SYMBOLS,
	FLAW_UNENDED_LINES,
	FLAW_BROKEN_CHARACTERS,
	FLAW_PLACEHOLDER,
	FLAW_COUNT
};

static const char *const flaw_names[FLAW_COUNT] = {
	"too_short",     "repeated_lines",     "repeated_phrases",
	"repeated_word", "few_function_words", "mostly_symbols",
	"unended_lines", "broken_characters",  "placeholder",
};

enum {
	FEWEST_WORDS = 50,
	RUN_LENGTH = 5,
	/* In scripts without spaces, so many characters count as a word. */
	HAN_WORD = 2,
	THAI_WORD = 4,
	SHORTEST_TOPIC = 4,
};

/* Sums over the lines of prose. Code and tables only count as words. */
struct measures {
	list_set function_words;
	size_t words, spaced_words, latin_words, stop_words, thai_words;
	size_t repeated_words; /* inside a run that came before */
	size_t top_count;      /* of the commonest word that is no stop word */
	size_t size, repeated_size, ended_size;
	size_t characters, letters, broken;
	size_t covered_to;
	uint64_t recent[RUN_LENGTH];
};

static bool is_code_or_table(span line)
{
	if (span_find_byte(line, '\t') || span_starts(line, "  ") ||
	    span_starts(line, "|"))
		return true;
	size_t signs = 0;
	for (size_t i = 0; i < line.size; i++)
		signs += line.data[i] == '=' || line.data[i] == '_' ||
			 (i && line.data[i] == '(' &&
			  ascii_is_alnum(line.data[i - 1]));
	return span_ends(line, "{") || span_starts(line, "}") ||
	       span_ends(line, ");") || span_starts(line, "$") ||
	       span_starts(line, ">>> ") ||
	       (signs * 40 > line.size && signs * 3 < line.size);
}

static bool is_sentence_end(uint32_t c)
{
	static const uint32_t ends[] = U".!?:;…。！？：；．।॥۔؟።։។။།\u037E";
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
	for (const char *at = line.data, *end = span_end(line); at < end;) {
		uint32_t c = character_next(&at, end);
		enum character_class class = character_class(c);
		sums->characters += c != ' ';
		sums->letters +=
			class != CHARACTER_DIGIT && class < CHARACTER_INVISIBLE;
		sums->broken += c == REPLACEMENT_CHARACTER;
	}
}

static void count_run(struct quality *quality, struct measures *sums,
		      uint64_t word)
{
	uint64_t run = 0;
	memmove(sums->recent, sums->recent + 1,
		sizeof sums->recent - sizeof word);
	sums->recent[RUN_LENGTH - 1] = word;
	for (size_t i = 0; i < RUN_LENGTH; i++)
		run = (run + sums->recent[i]) * 0x9E3779B97F4A7C15;
	uint32_t known = quality->runs.count;
	if (++sums->words < RUN_LENGTH ||
	    numbering_of(&quality->runs, run) == known)
		return;
	sums->repeated_words +=
		MINIMUM(RUN_LENGTH, sums->words - sums->covered_to);
	sums->covered_to = sums->words;
}

static void count_word(struct quality *quality, struct measures *sums,
		       span word, bool is_spaced)
{
	uint64_t hash = hash_span(word);
	bool is_stop =
		is_spaced && stop_lists_with(hash) & sums->function_words;
	count_run(quality, sums, hash);
	sums->spaced_words += is_spaced && !ascii_is_digit(*word.data);
	sums->latin_words += ascii_is_letter(*word.data);
	sums->stop_words += is_stop;
	if (is_stop || word.size < SHORTEST_TOPIC)
		return;
	uint32_t number = numbering_of(&quality->spellings, hash);
	if (number == quality->counts.count)
		vector_push(&quality->counts, 0);
	quality->counts.items[number]++;
	sums->top_count =
		MAXIMUM(sums->top_count, quality->counts.items[number]);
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
		bool is_thai = reader->unspaced && character_first(run) < U'⺀';
		while (run.size) {
			span word = run;
			if (reader->unspaced)
				word = take_characters(
					&run, is_thai ? THAI_WORD : HAN_WORD);
			else
				run.size = 0;
			quality->words++;
			if (!sums)
				continue;
			sums->thai_words += is_thai;
			count_word(quality, sums, word, !reader->unspaced);
		}
	}
}

static void read_line(struct quality *quality, struct measures *sums, span line)
{
	bool is_prose = !is_code_or_table(line);
	read_words(quality, is_prose ? sums : NULL, line);
	if (!is_prose)
		return;
	uint32_t known = quality->lines.count;
	sums->size += line.size;
	if (numbering_of(&quality->lines, hash_span(line)) != known)
		sums->repeated_size += line.size;
	if (has_ending(line))
		sums->ended_size += line.size;
	count_characters(sums, line);
}

/* Where function words are endings, or are not listed, the rule cannot tell. */
static bool lacks_function_words(const struct measures *sums,
				 struct language language)
{
	static const char joined[] = "ko ta kk xh zu sw mr ne";
	bool can_tell =
		*language.code
			? sums->function_words &&
				  !span_is_among(span_of(language.code), joined)
			: sums->latin_words > sums->words / 2;
	return can_tell && sums->spaced_words > sums->words / 4 * 3 &&
	       sums->stop_words * 100 < sums->spaced_words * 8;
}

static unsigned flaws_of_prose(const struct measures *sums,
			       struct language language)
{
	/* Thai ends a sentence with a space. */
	bool needs_endings = sums->thai_words < sums->words / 2;
	return (sums->repeated_size * 100 > sums->size * 20)
		       << FLAW_REPEATED_LINES |
	       (sums->repeated_words * 100 > sums->words * 35)
		       << FLAW_REPEATED_PHRASES |
	       (sums->top_count * 100 > sums->words * 15)
		       << FLAW_REPEATED_WORD |
	       lacks_function_words(sums, language) << FLAW_FEW_FUNCTION_WORDS |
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
			read_line(quality, &sums, line);
	}
	bool is_mostly_prose = sums.size > text.size / 2;
	quality->flaws = (quality->words < FEWEST_WORDS) << FLAW_TOO_SHORT |
			 (is_mostly_prose && sums.letters * 2 < sums.characters)
				 << FLAW_MOSTLY_SYMBOLS |
			 (sums.broken * 100 > sums.characters)
				 << FLAW_BROKEN_CHARACTERS |
			 !!span_find(text, span_of("orem ipsum dolor"))
				 << FLAW_PLACEHOLDER;
	if (sums.words >= FEWEST_WORDS && is_mostly_prose)
		quality->flaws |= flaws_of_prose(&sums, language);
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
