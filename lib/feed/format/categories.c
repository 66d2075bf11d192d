#include "feed/format/categories.h"

#include "feed/store/frame.h"
#include "text/words/rarity.h"

enum { MOST_KEYWORDS = 5, MOST_CANDIDATES = 8 };

size_t categories_rank(struct keyword *top, size_t count, size_t most,
		       struct keyword keyword)
{
	size_t at = count;
	while (at && top[at - 1].count < keyword.count)
		at--;
	if (at == most)
		return count;
	count = MINIMUM(count + 1, most);
	memmove(top + at + 1, top + at, (count - at - 1) * sizeof *top);
	top[at] = keyword;
	return count;
}

static bool add_tags(struct buffer *out, struct record *record)
{
	size_t start = out->size;
	span list = record_get(record, "tags");
	for (struct json_walk w = json_walk(list);
	     json_type(list) == JSON_ARRAY && json_next(&w);) {
		span tag = span_trim(json_text(w.value, &record->arena));
		if (tag.size)
			frame_add(out, tag);
	}
	return out->size > start;
}

/*
 * Its count becomes a weight. Only plain counts are judged here: phrases and
 * a user's own list of words keep their order.
 */
static struct keyword read_keyword(span value, struct arena *arena,
				   bool *is_counted)
{
	span word = value;
	double count = 1;
	*is_counted = *value.data == '{';
	for (struct json_walk w = json_walk(value);
	     *value.data == '{' && json_next(&w);) {
		if (span_is(w.name, "word"))
			word = w.value;
		else if (span_is(w.name, "count"))
			json_number(w.value, &count);
		else if (span_is(w.name, "score"))
			*is_counted = false;
	}
	word = span_trim(json_text(word, arena));
	if (!*is_counted)
		return (struct keyword){word, word.size > 0};
	size_t rarity = word.size ? word_rarity(word) : 0;
	size_t weight = (size_t)MINIMUM(MAXIMUM(count, 1), UINT16_MAX) * rarity;
	return (struct keyword){word,
				rarity > RARITY_OF_COMMONEST ? weight : 0};
}

/* The word's first place in the text with a capital, as in a name; or NULL. */
static const char *find_as_name(span text, span word, struct buffer *scratch)
{
	if (!ascii_is_letter(*word.data))
		return NULL;
	scratch->size = 0;
	buffer_add(scratch, word);
	*scratch->data &= ~0x20;
	return span_find(text, buffer_span(scratch));
}

/* Makes one of "hong" and "kong", if that is how the text first has both. */
static void join_names(struct keyword *top, size_t count, span text,
		       struct record *record)
{
	span places[MOST_CANDIDATES];
	for (size_t i = 0; i < count; i++)
		places[i] = (span){
			find_as_name(text, top[i].word, &record->scratch),
			top[i].word.size};
	for (size_t pair = 0; pair < count * count; pair++) {
		size_t a = pair / count, b = pair % count;
		if (!places[a].data || !places[b].data ||
		    places[b].data != span_end(places[a]) + 1 ||
		    *span_end(places[a]) != ' ')
			continue;
		span name = span_between(places[a].data, span_end(places[b]));
		record->scratch.size = 0;
		buffer_add_lower(&record->scratch, name);
		size_t kept = MINIMUM(a, b), dropped = MAXIMUM(a, b);
		top[kept].word = arena_take(&record->arena, &record->scratch);
		places[kept] = name;
		top[dropped].word = places[dropped] = NO_SPAN;
		pair = 0;
	}
}

static void add_keywords(struct buffer *out, struct record *record, span text)
{
	struct keyword top[MOST_CANDIDATES];
	size_t count = 0;
	bool is_counted = false;
	span list = record_get(record, "keywords");
	for (struct json_walk w = json_walk(list);
	     json_type(list) == JSON_ARRAY && json_next(&w);) {
		struct keyword keyword =
			read_keyword(w.value, &record->arena, &is_counted);
		if (keyword.count)
			count = categories_rank(top, count, MOST_CANDIDATES,
						keyword);
	}
	if (is_counted)
		join_names(top, count, text, record);
	for (size_t i = 0, added = 0; i < count && added < MOST_KEYWORDS; i++) {
		if (top[i].word.size)
			frame_add(out, top[i].word);
		added += top[i].word.size > 0;
	}
}

void categories_add(struct buffer *out, struct record *record, span text)
{
	if (!add_tags(out, record))
		add_keywords(out, record, text);
}
