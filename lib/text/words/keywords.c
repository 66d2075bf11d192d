#include "text/words/keywords.h"

#include "core/record/json.h"
#include "core/utf8.h"
#include "text/words/stop.h"

static bool is_turkish(list_set lists)
{
	return lists == stop_list_of((struct language){"tr"});
}

static bool starts_with_capitals(span text)
{
	return text.size > 1 && ascii_is_upper(text.data[0]) &&
	       ascii_is_upper(text.data[1]);
}

/* As in "CONTACT US". */
static bool is_amid_capitals(span text, span word)
{
	span before = span_between(text.data, word.data),
	     after = span_between(span_end(word), span_end(text));
	return (span_ends(before, " ") &&
		starts_with_capitals(span_skip(
			before, before.size - MINIMUM(before.size, 3)))) ||
	       (span_starts(after, " ") &&
		starts_with_capitals(span_skip(after, 1)));
}

span keywords_form_of_short(const struct keyword_stops *stops, span text,
			    const struct word_reader *reader, span word)
{
	/* Other stop words in capitals are mostly stressed: "NOT". */
	static const char acronyms[] = "AI DOS EU IT LA MIT UN US WHO";
	span written = span_head(reader->written, word.size);
	if (!starts_with_capitals(written) ||
	    !ascii_is_upper(span_end(written)[-1]) ||
	    !span_is_among(written, acronyms) ||
	    is_amid_capitals(text, written) ||
	    !(stop_lists_with(hash_span(word)) & stops->lists) ||
	    (stops->stopped->entries.count && table_find(stops->stopped, word)))
		return word;
	return written;
}

/* Counts every word, in place of what the table held. */
static void count_words(struct keyword_counter *counter, span text,
			const struct keyword_stops *stops)
{
	struct table *words = &counter->tally.words;
	struct word_reader *reader = &counter->reader;
	table_clear(words);
	reader->rest = text;
	reader->turkish = stops->turkish;
	for (span word; (word = words_read(reader)).size;) {
		if (!reader->unspaced) {
			table_add(words,
				  keywords_form_of(stops, text, reader, word))
				->value++;
			continue;
		}
		segmenter_start(&counter->segmenter, word);
		while ((word = segmenter_next(&counter->segmenter)).size)
			table_add(words, word)->value++;
	}
}

static void add_known_locales(struct buffer *out)
{
	struct language known;
	for (size_t i = 0; (known = stop_list_language(i)).code[0]; i++)
		buffer_printf(out, "%s ", known.code);
	buffer_add_string(out, "none");
}

bool keywords_set_locale(struct keyword_rules *rules, span locale,
			 struct buffer *error)
{
	rules->has_locale = true;
	if (span_is_nocase(locale, "none"))
		return true;
	while (locale.data) {
		span tag = span_cut(&locale, ',');
		list_set list = stop_list_of(language_of_tag(tag));
		if (!list) {
			buffer_printf(
				error,
				"unknown locale \"%.*s\"; the known ones are: ",
				SPAN_FORMAT(tag));
			add_known_locales(error);
			return false;
		}
		rules->lists |= list;
	}
	return true;
}

static void add_words(struct table *stopped, span text, bool turkish)
{
	struct keyword_counter counter = {0};
	count_words(&counter, text,
		    &(struct keyword_stops){0, turkish, stopped});
	vector_each(word, &counter.tally.words.entries)
		table_add(stopped, word->key);
	/* Inside a sentence, ICU may keep together what it cuts alone. */
	counter.reader.rest = text;
	for (span run; (run = words_read(&counter.reader)).size;)
		table_add(stopped, run);
	keyword_counter_free(&counter);
}

void keywords_stop(struct keyword_rules *rules, span text)
{
	add_words(&rules->stopped[false], text, false);
	add_words(&rules->stopped[true], text, true);
}

static const char *add_json_words(struct buffer *out, span json)
{
	const char *error = json_check(json);
	if (error)
		return error;
	if (json_type(json) == JSON_OBJECT)
		json = json_member(json, "stopWords");
	if (json_type(json) != JSON_ARRAY)
		return "there is no \"stopWords\" list in this JSON";
	for (struct json_walk walk = json_walk(json); json_next(&walk);) {
		if (json_type(walk.value) != JSON_STRING)
			return "a stop word is not a JSON string";
		json_add_text(out, walk.value);
		buffer_add_byte(out, '\n');
	}
	return NULL;
}

static void add_line_words(struct buffer *out, span lines)
{
	while (lines.data) {
		span line = span_cut(&lines, '\n');
		while (line.data) {
			/* Old Mac programs end lines with a carriage return. */
			span comment = span_cut(&line, '\r');
			buffer_add(out, span_cut(&comment, '#'));
			buffer_add_byte(out, '\n');
		}
	}
}

const char *keywords_stop_listed(struct keyword_rules *rules, span file)
{
	if (!utf8_is_valid(file) || span_find_byte(file, '\0'))
		return "not UTF-8 text; save it as UTF-8";
	file = span_trim(utf8_skip_bom(file));
	struct buffer words = {0};
	const char *error = NULL;
	if (span_starts(file, "{") || span_starts(file, "["))
		error = add_json_words(&words, file);
	else
		add_line_words(&words, file);
	keywords_stop(rules, buffer_span(&words));
	buffer_free(&words);
	return error;
}

void keyword_rules_free(struct keyword_rules *rules)
{
	table_free(&rules->stopped[false]);
	table_free(&rules->stopped[true]);
}

static list_set choose_lists(const struct keyword_rules *rules, span text,
			     span tag)
{
	if (rules->has_locale)
		return rules->lists;
	struct language language = language_of_tag(tag);
	return stop_list_of(language.code[0] ? language : language_guess(text));
}

struct keyword_stops keywords_stops_for(const struct keyword_rules *rules,
					span text, span language)
{
	list_set lists = choose_lists(rules, text, language);
	bool turkish = is_turkish(lists);
	return (struct keyword_stops){lists, turkish, &rules->stopped[turkish]};
}

bool keywords_is_stopped(const struct keyword_stops *stops,
			 const struct table_entry *word)
{
	return stop_lists_with(word->hash) & stops->lists ||
	       (stops->stopped->entries.count &&
		table_find(stops->stopped, word->key));
}

void keywords_count(struct keyword_counter *counter,
		    const struct keyword_rules *rules, span text, span language)
{
	struct keyword_stops stops = keywords_stops_for(rules, text, language);
	count_words(counter, text, &stops);
	vector_each(word, &counter->tally.words.entries)
		if (keywords_is_stopped(&stops, word))
			word->value = 0;
}

void keyword_counter_free(struct keyword_counter *counter)
{
	tally_free(&counter->tally);
	buffer_free(&counter->reader.word);
	segmenter_free(&counter->segmenter);
}
