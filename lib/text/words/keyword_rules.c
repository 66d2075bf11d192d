/* Reads the user's locales and stop words. */
#include "core/record/json.h"
#include "core/utf8.h"
#include "text/words/keywords.h"
#include "text/words/stop.h"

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
	keywords_count_all(&counter, text,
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
