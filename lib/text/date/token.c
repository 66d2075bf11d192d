#include "text/date/token.h"

#include "core/memory.h"
#include "core/utf8.h"
#include "date-words.inc"

static inline uint32_t next_folded(const char **at, const char *end)
{
	return fold_character(folded, utf8_next(at, end));
}

/* Thai, Chinese, Japanese and Korean words may touch their neighbours. */
static bool is_unspaced(uint32_t c)
{
	return c >= FOLD_TABLE_SIZE || c >> 7 == 0xE00 >> 7;
}

/* Scraping runs words together: "PublishedMay". */
static bool case_rises_at(const char *at)
{
	return ascii_is_upper(*at) && (unsigned char)(at[-1] - 'a') < 26;
}

static bool is_word_boundary(uint32_t before, uint32_t after)
{
	return !folded_is_letter(after) || is_unspaced(before) ||
	       is_unspaced(after);
}

/* Finds the longest known word. Returns its end, or NULL. */
static const char *find_word(const char *at, const char *end, uint32_t *meaning)
{
	const char *found = NULL;
	uint32_t node = TRIE_ROOT, previous = 0;
	for (int breaks = 0; breaks < 4;) {
		const char *place = at;
		uint32_t c = at < end ? next_folded(&at, end) : '*';
		if (!c)
			continue;
		if (previous &&
		    (is_word_boundary(previous, c) || case_rises_at(place)) &&
		    first_meaning[node]) {
			*meaning = first_meaning[node];
			found = place;
		}
		if (!folded_is_break(c))
			breaks = 0;
		else if (c = ' ', breaks++)
			continue;
		node = trie_slot(edges, trie_edge(node, c));
		if (!edges[node])
			break;
		previous = c;
	}
	return found;
}

static int han_value(uint32_t c)
{
	static const uint32_t numerals[] = U"〇一二三四五六七八九十百零两兩廿";
	static const int values[] = {0, 1, 2,  3,   4, 5, 6, 7,
				     8, 9, 10, 100, 0, 2, 2, 20};
	for (size_t i = 0; c >= U'〇' && c < U'가' && numerals[i]; i++)
		if (numerals[i] == c)
			return values[i];
	return -1;
}

static void add_digit(struct date_token *token, int digit)
{
	if (token->digits < 9)
		token->value = token->value * 10 + digit;
	token->digits += token->digits < UINT8_MAX;
}

/* Reads 二〇二五 digit by digit, and 一百十四 by hundreds and tens. */
static const char *read_han_number(const char *at, const char *end,
				   struct date_token *token)
{
	uint32_t sum = 0;
	for (const char *next = at; at < end; at = next) {
		int value = han_value(next_folded(&next, end));
		if (value < 0)
			break;
		if (value < 10) {
			add_digit(token, value);
			continue;
		}
		sum += MAXIMUM(token->value, 1) * value;
		token->value = token->digits = 0;
	}
	if (sum) {
		token->value += sum;
		token->digits = token->value < 100    ? 2
				: token->value < 1000 ? 3
						      : UINT8_MAX;
	}
	token->digits += !token->digits;
	return at;
}

static const char *read_number(const char *at, const char *end,
			       struct date_token *token)
{
	for (const char *next = at; at < end; at = next) {
		uint32_t digit = next_folded(&next, end) - '0';
		if (digit > 9)
			break;
		add_digit(token, (int)digit);
	}
	return at;
}

static const char *skip_unknown_word(const char *at, const char *end)
{
	uint32_t previous = next_folded(&at, end), meaning;
	for (const char *next = at; at < end; at = next) {
		uint32_t c = next_folded(&next, end);
		if (!c)
			continue;
		if (!folded_is_letter(c) ||
		    ((is_word_boundary(previous, c) || case_rises_at(at)) &&
		     (han_value(c) >= 0 || find_word(at, end, &meaning))))
			break;
		previous = c;
	}
	return at;
}

static const char *read_word(const char *at, const char *end, uint32_t first,
			     struct date_token *token)
{
	const char *found = find_word(at, end, &token->value);
	token->type = TOKEN_WORD;
	if (found) {
		const struct date_meaning *meaning = &meanings[token->value];
		do
			token->kinds |= 1ULL << meaning->kind;
		while (!meaning++->last);
		return found;
	}
	if (han_value(first) < 0)
		return skip_unknown_word(at, end);
	token->type = TOKEN_NUMBER;
	return read_han_number(at, end, token);
}

void token_read(span *rest, struct date_token *token)
{
	const char *at = rest->data, *end = span_end(*rest), *next = at;
	uint32_t c = 0;
	*token = (struct date_token){0};
	for (; at < end; at = next) {
		c = next_folded(&next, end);
		if (c > ' ')
			break;
		token->spaced |= c;
	}
	if (at == end) {
		next = end;
	} else if (c - '0' < 10) {
		token->type = TOKEN_NUMBER;
		next = read_number(at, end, token);
	} else if (folded_is_letter(c)) {
		next = read_word(at, end, c, token);
	} else {
		token->type = TOKEN_SIGN;
		token->value = c;
	}
	token->text = span_between(at, next);
	*rest = span_between(next, end);
}

language_set token_languages(const struct date_token *token, uint64_t kinds)
{
	language_set languages = 0;
	if (!(token->kinds & kinds))
		return 0;
	const struct date_meaning *meaning = &meanings[token->value];
	do {
		if (kinds >> meaning->kind & 1)
			languages |= meaning->languages;
	} while (!meaning++->last);
	return languages;
}

const struct date_meaning *token_meaning(const struct date_token *token,
					 enum word_kind kind,
					 language_set languages,
					 const char *region)
{
	const struct date_meaning *found = NULL;
	if (!token->kinds)
		return NULL;
	const struct date_meaning *meaning = &meanings[token->value];
	do {
		if (meaning->kind != kind || !(meaning->languages & languages))
			continue;
		if (!*meaning->region && !found)
			found = meaning;
		else if (*meaning->region && region &&
			 !memcmp(meaning->region, region, 2))
			return meaning;
	} while (!meaning++->last);
	return found;
}
