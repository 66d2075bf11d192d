/* The words of a text that are not stop words, counted. */
#ifndef WASH_KEYWORDS_H
#define WASH_KEYWORDS_H

#include "text/words/lexicon.h"
#include "text/words/segment.h"
#include "text/words/tally.h"
#include "text/words/words.h"

/* Which words are left out. Zero is each text's own stop words. */
struct keyword_rules {
	bool has_locale;
	list_set lists;
	struct table stopped[2]; /* the user's own; as Turkish reads them too */
};

/*
 * Takes tags with commas between them, or "none". Returns false, and says why
 * in `error`, for a language with no list.
 */
bool keywords_set_locale(struct keyword_rules *rules, span locale,
			 struct buffer *error);

/* Stops each word of a text. */
void keywords_stop(struct keyword_rules *rules, span text);

/*
 * Stops the words of a file: lines, with "#" before comments, or JSON. Returns
 * NULL, or what is wrong.
 */
const char *keywords_stop_listed(struct keyword_rules *rules, span file);
void keyword_rules_free(struct keyword_rules *rules);

/* The rules as they apply to one text. */
struct keyword_stops {
	list_set lists;
	bool turkish;
	const struct table *stopped;
};

/* `language` is the tag that the text came with, or absent. */
struct keyword_stops keywords_stops_for(const struct keyword_rules *rules,
					span text, span language);
bool keywords_is_stopped(const struct keyword_stops *stops,
			 const struct table_entry *word);

/* One thread's own. Zero is ready. */
struct keyword_counter {
	struct tally tally; /* of the last text */
	struct word_reader reader;
	struct segmenter segmenter;
};

span keywords_form_of_short(const struct keyword_stops *stops, span text,
			    const struct word_reader *reader, span word);

/*
 * The form in which the reader's last word counts. That is `word`, but for an
 * acronym that looks like a stop word, such as "WHO", which keeps its capitals.
 */
static inline span keywords_form_of(const struct keyword_stops *stops,
				    span text, const struct word_reader *reader,
				    span word)
{
	return word.size <= 3 && ascii_is_upper(*reader->written.data)
		       ? keywords_form_of_short(stops, text, reader, word)
		       : word;
}

/* Counts every word, in place of what the tally held. */
void keywords_count_all(struct keyword_counter *counter, span text,
			const struct keyword_stops *stops);

/* The same, but each stop word has a count of 0. */
void keywords_count(struct keyword_counter *counter,
		    const struct keyword_rules *rules, span text,
		    span language);
void keyword_counter_free(struct keyword_counter *counter);

#endif
