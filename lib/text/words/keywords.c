#include "text/words/keywords.h"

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

void keywords_count_all(struct keyword_counter *counter, span text,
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
	keywords_count_all(counter, text, &stops);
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
