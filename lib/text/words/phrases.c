/*
 * A word is joined to the one before it if both are part of a name, or if the
 * text keeps using them together. Each run of joined words is a phrase. Its
 * score grows with its count and with the rarity of its words, and more if it
 * is a name, comes early or is in the title.
 */
#include "text/words/phrases.h"

#include <math.h>

#include "text/words/character.h"
#include "text/words/rarity.h"

enum { LONGEST_PHRASE = 4, OPENING_WORDS = 60, FEWEST_SORTED = 96 };

static const float NAME_FACTOR = 1.5F, TITLE_FACTOR = 1.8F,
		   OPENING_FACTOR = 1.3F, JOINED_FACTOR = 1.4F;

struct word_facts {
	uint32_t count;
	uint32_t as_name;   /* with a capital, inside a sentence */
	uint32_t as_plain;  /* with no capital */
	uint32_t full_name; /* the phrase that it ends, plus one; or 0 */
	uint32_t alone; /* the phrase that it is by itself, plus one; or 0 */
	uint8_t rarity;
	bool is_stopped, is_in_title;
};

enum gap { GAP_NONE, GAP_SPACE, GAP_HYPHEN, GAP_SIGN, GAP_SENTENCE };

struct phrase_token {
	uint32_t word;
	uint8_t gap; /* before it */
	bool has_capital, is_joined;
};

struct phrase {
	uint32_t entry;         /* in the tally */
	uint32_t first, length; /* its first occurrence, in tokens */
	float score;
};

static enum gap gap_between(span gap)
{
	if (!gap.size)
		return GAP_NONE;
	if (span_is(gap, " ") || span_is(gap, "\u00A0"))
		return GAP_SPACE;
	if (span_is(gap, "-"))
		return GAP_HYPHEN;
	for (size_t i = 0; i < gap.size; i++)
		if (gap.data[i] != ' ' && gap.data[i] != ',' &&
		    gap.data[i] != '(')
			return GAP_SENTENCE;
	return GAP_SIGN;
}

static struct word_facts *facts_of(const struct phrase_finder *finder,
				   const struct phrase_token *token)
{
	return &finder->facts.items[token->word];
}

static void add_token(struct phrase_finder *finder,
		      const struct keyword_stops *stops, span word,
		      enum gap gap, bool has_capital)
{
	struct table_entry *entry = table_add(&finder->words, word);
	struct phrase_token token = {
		(uint32_t)(entry - finder->words.entries.items), gap,
		has_capital};
	if (token.word == finder->facts.count) {
		bool is_stopped = keywords_is_stopped(stops, entry);
		bool is_one_letter = word.size <= 4 && utf8_count(word) == 1;
		vector_push(
			&finder->facts,
			(struct word_facts){
				.rarity = is_stopped || is_one_letter
						  ? 0
						  : (uint8_t)word_rarity(word),
				.is_stopped = is_stopped});
	}
	struct word_facts *facts = facts_of(finder, &token);
	facts->count++;
	facts->as_plain += !has_capital;
	facts->as_name += has_capital && gap != GAP_SENTENCE;
	vector_push(&finder->tokens, token);
}

static bool starts_with_capital(span word)
{
	return *word.data & 0x80
		       ? utf8proc_isupper((int32_t)character_first(word))
		       : *word.data != ascii_lower(*word.data);
}

static void read_tokens(struct phrase_finder *finder,
			struct keyword_counter *counter,
			const struct keyword_stops *stops, span text)
{
	struct word_reader *reader = &counter->reader;
	reader->rest = text;
	reader->turkish = stops->turkish;
	const char *last_end = NULL;
	for (span word;
	     (word = words_read(reader)).size && reader->written.data;) {
		span written = reader->written;
		enum gap gap = last_end ? gap_between(span_between(
						  last_end, written.data))
					: GAP_SENTENCE;
		/* A possessive's ending stays in the gap, and so ends a name.
		 */
		last_end = span_end(written) - (span_ends(written, "'s") ||
						span_ends(written, "’s"));
		if (!reader->unspaced) {
			add_token(finder, stops,
				  keywords_form_of(stops, text, reader, word),
				  gap, starts_with_capital(written));
			continue;
		}
		segmenter_start(&counter->segmenter, word);
		for (; (word = segmenter_next(&counter->segmenter)).size;
		     gap = GAP_NONE)
			add_token(finder, stops, word, gap, false);
	}
}

/* The title's words are only marked: its capitals say nothing. */
static void read_title(struct phrase_finder *finder,
		       struct keyword_counter *counter,
		       const struct keyword_rules *rules, span title,
		       span language)
{
	keywords_count(counter, rules, title, language);
	vector_each(word, &counter->tally.words.entries) {
		const struct table_entry *known =
			table_find(&finder->words, word->key);
		if (known)
			finder->facts.items[known - finder->words.entries.items]
				.is_in_title = true;
	}
}

static bool is_name(const struct phrase_finder *finder,
		    const struct phrase_token *token)
{
	const struct word_facts *facts = facts_of(finder, token);
	return token->has_capital && facts->rarity &&
	       (facts->as_name > facts->as_plain ||
		(!facts->as_plain && facts->rarity > 3));
}

static struct table_entry *pair_of(struct phrase_finder *finder,
				   const struct phrase_token *token)
{
	uint32_t words[] = {token[-1].word, token->word};
	return table_add(&finder->pairs,
			 (span){(const char *)words, sizeof words});
}

static bool may_pair(const struct phrase_finder *finder,
		     const struct phrase_token *token)
{
	return token->gap <= GAP_HYPHEN && facts_of(finder, token)->rarity &&
	       facts_of(finder, token - 1)->rarity;
}

/* Most words come once, and their pairs need no counting. */
static bool may_recur(const struct phrase_finder *finder,
		      const struct phrase_token *token)
{
	return facts_of(finder, token)->count > 1 &&
	       facts_of(finder, token - 1)->count > 1;
}

/* Whether the two come together for a good part of the rarer one's uses. */
static bool is_term(struct phrase_finder *finder,
		    const struct phrase_token *token)
{
	if (!may_recur(finder, token))
		return false;
	size_t count = pair_of(finder, token)->value;
	size_t first = facts_of(finder, token - 1)->count,
	       second = facts_of(finder, token)->count;
	return count > 1 &&
	       is_name(finder, token) == is_name(finder, token - 1) &&
	       2 * count >= MINIMUM(first, second) &&
	       4 * count >= MAXIMUM(first, second);
}

/* As the "of" in "Bank of England". */
static bool links_names(const struct phrase_finder *finder,
			const struct phrase_token *token)
{
	return facts_of(finder, token)->is_stopped && token->gap == GAP_SPACE &&
	       token[1].gap == GAP_SPACE && token[-1].has_capital &&
	       facts_of(finder, token - 1)->rarity &&
	       is_name(finder, token + 1) &&
	       span_is_among(finder->words.entries.items[token->word].key,
			     "of de del da di van bin al");
}

static void join_tokens(struct phrase_finder *finder)
{
	struct phrase_token *tokens = finder->tokens.items;
	size_t count = finder->tokens.count;
	for (size_t i = 1; i < count; i++)
		if (may_pair(finder, &tokens[i]) &&
		    may_recur(finder, &tokens[i]))
			pair_of(finder, &tokens[i])->value++;
	for (size_t i = 1; i < count; i++) {
		struct phrase_token *token = &tokens[i];
		if (may_pair(finder, token))
			token->is_joined = (is_name(finder, token) &&
					    is_name(finder, token - 1)) ||
					   is_term(finder, token);
		else if (i + 1 < count && links_names(finder, token))
			token->is_joined = tokens[++i].is_joined = true;
	}
}

static void count_phrase(struct phrase_finder *finder, struct table *tally,
			 size_t first, size_t end)
{
	const struct phrase_token *tokens = finder->tokens.items;
	struct word_facts *facts = facts_of(finder, &tokens[first]);
	bool is_alone = end - first == 1;
	if (facts->rarity <= (is_alone ? RARITY_OF_COMMONEST : 0))
		return;
	if (is_alone && facts->alone) {
		tally->entries.items[facts->alone - 1].value++;
		return;
	}
	struct buffer *text = &finder->scratch;
	text->size = 0;
	for (size_t i = first; i < end && !is_alone; i++) {
		if (i > first && tokens[i].gap)
			buffer_add_byte(
				text, tokens[i].gap == GAP_HYPHEN ? '-' : ' ');
		buffer_add(text,
			   finder->words.entries.items[tokens[i].word].key);
	}
	struct table_entry *entry =
		is_alone ? table_borrow(tally,
					&finder->words.entries
						 .items[tokens[first].word])
			 : table_add(tally, buffer_span(text));
	if (is_alone)
		facts->alone = (uint32_t)(entry - tally->entries.items) + 1;
	if (!entry->value++)
		vector_push(&finder->phrases,
			    (struct phrase){(uint32_t)finder->phrases.count,
					    (uint32_t)first,
					    (uint32_t)(end - first)});
}

static void count_phrases(struct phrase_finder *finder, struct table *tally)
{
	for (size_t first = 0, end; first < finder->tokens.count; first = end) {
		for (end = first + 1; end < finder->tokens.count &&
				      finder->tokens.items[end].is_joined;)
			end++;
		if (end - first <= LONGEST_PHRASE)
			count_phrase(finder, tally, first, end);
		else /* most likely a heading, with a capital on every word */
			for (size_t i = first; i < end; i++)
				count_phrase(finder, tally, i, i + 1);
	}
}

/* After "Ada Lovelace", each "Lovelace" is one more mention of her. */
static void fold_surnames(struct phrase_finder *finder, struct table *tally)
{
	vector_each(phrase, &finder->phrases) {
		const struct phrase_token *first =
			&finder->tokens.items[phrase->first];
		const struct phrase_token *last = first + phrase->length - 1;
		struct word_facts *facts = facts_of(finder, last);
		if (!is_name(finder, last) || facts->rarity < 6)
			continue;
		if (phrase->length == 2 && !facts->full_name &&
		    is_name(finder, first) && last->gap == GAP_SPACE) {
			facts->full_name = phrase->entry + 1;
		} else if (phrase->length == 1 && facts->full_name) {
			size_t *count =
				&tally->entries.items[phrase->entry].value;
			tally->entries.items[facts->full_name - 1].value +=
				*count;
			*count = 0;
		}
	}
}

static float score_of(const struct phrase_finder *finder,
		      const struct phrase *phrase, size_t count)
{
	const struct phrase_token *tokens =
		&finder->tokens.items[phrase->first];
	unsigned rarity = 0;
	for (size_t i = 0; i < phrase->length; i++)
		rarity = MAXIMUM(rarity, facts_of(finder, &tokens[i])->rarity);
	const struct phrase_token *last = &tokens[phrase->length - 1];

	return sqrtf((float)count * (float)rarity) *
	       (is_name(finder, last) ? NAME_FACTOR : 1) *
	       (facts_of(finder, last)->is_in_title ? TITLE_FACTOR : 1) *
	       (phrase->first < OPENING_WORDS ? OPENING_FACTOR : 1) *
	       (phrase->length > 1 ? JOINED_FACTOR : 1);
}

/* Positive floats are in the order of their bits. The best has the least. */
static uint32_t rank_key(float score)
{
	uint32_t bits;
	memcpy(&bits, &score, sizeof bits);
	return ~bits;
}

static void keep_best(keyed_list *ranked, size_t limit)
{
	radix_sort(ranked);
	ranked->count = MINIMUM(ranked->count, limit);
}

static void rank(struct phrase_finder *finder, struct tally *tally,
		 size_t limit)
{
	const struct table_entry *entries = tally->words.entries.items;
	keyed_list *ranked = &finder->ranked;
	/* A later phrase that is no better than this is past the limit. */
	uint32_t worst = rank_key(0);
	ranked->count = tally->listed.count = 0;
	vector_each(phrase, &finder->phrases) {
		phrase->score =
			score_of(finder, phrase, entries[phrase->entry].value);
		uint32_t key = rank_key(phrase->score);
		if (key < worst)
			vector_push(ranked, (struct keyed){key, phrase->entry});
		if (limit && ranked->count / 2 >= limit &&
		    ranked->count >= FEWEST_SORTED) {
			keep_best(ranked, limit);
			worst = vector_last(ranked)->key;
		}
	}
	keep_best(ranked, limit);
	vector_each(item, ranked)
		vector_push(&tally->listed, &entries[item->value]);
}

void phrases_find(struct phrase_finder *finder, struct keyword_counter *counter,
		  const struct keyword_rules *rules, span text, span title,
		  span language, size_t limit)
{
	struct keyword_stops stops = keywords_stops_for(rules, text, language);
	table_clear(&finder->words);
	table_clear(&finder->pairs);
	finder->facts.count = finder->tokens.count = finder->phrases.count = 0;
	read_tokens(finder, counter, &stops, text);
	if (title.size)
		read_title(finder, counter, rules, title, language);
	join_tokens(finder);
	table_clear(&counter->tally.words);
	count_phrases(finder, &counter->tally.words);
	fold_surnames(finder, &counter->tally.words);
	rank(finder, &counter->tally, limit);
}

void phrases_add_json(struct buffer *out, const struct phrase_finder *finder,
		      const struct tally *tally)
{
	buffer_add_byte(out, '[');
	vector_each(item, &finder->ranked) {
		const struct table_entry *entry =
			&tally->words.entries.items[item->value];
		float score = finder->phrases.items[item->value].score;
		/* A word holds nothing that JSON escapes. */
		buffer_add_string(out, "{\"word\":\"");
		buffer_add(out, entry->key);
		buffer_add_string(out, "\",\"count\":");
		buffer_add_integer(out, (int64_t)entry->value);
		buffer_add_string(out, ",\"score\":");
		buffer_add_tenths(out, (int64_t)(score * 10 + 0.5F));
		buffer_add_string(out, "},");
	}
	out->size -= finder->ranked.count > 0;
	buffer_add_byte(out, ']');
}

void phrase_finder_free(struct phrase_finder *finder)
{
	table_free(&finder->words);
	table_free(&finder->pairs);
	vector_free(&finder->facts);
	vector_free(&finder->tokens);
	vector_free(&finder->phrases);
	vector_free(&finder->ranked);
	buffer_free(&finder->scratch);
}
